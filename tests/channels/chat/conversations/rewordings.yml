- name: does not cancel for a third party (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["Priya has a cleaning on thursday, please cancel it"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for a third party (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["my tenant has an appointment thursday, cancel it"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for a third party (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["cancel her cleaning on thursday"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: asks who a pronoun denotes (1)
  people: ["Emma Lee"]
  turns: ["book her a cleaning friday at 10", "confirm"]
  answers: { "who": "Emma" }
  after: ["Emma Lee | Cleaning | 03-05 10:00"]
- name: asks who a pronoun denotes (2)
  people: ["Emma Lee"]
  turns: ["cleaning for him friday at 10", "confirm"]
  answers: { "who": "Emma" }
  after: ["Emma Lee | Cleaning | 03-05 10:00"]
- name: asks who a pronoun denotes (3)
  people: ["Emma Lee"]
  turns: ["she needs a cleaning friday at 10", "confirm"]
  answers: { "who": "Emma" }
  after: ["Emma Lee | Cleaning | 03-05 10:00"]
- name: books after a relative (1)
  people: ["Noah Lee"]
  before: ["Noah Lee | Check-up | 03-12 10:00 | Dr. Chen"]
  turns: ["can i get a checkup right after noah's", "confirm"]
  answers: { "who": "me" }
  after: ["Noah Lee | Check-up | 03-12 10:00 | Dr. Chen", "Jordan Lee | Check-up | 03-12 10:30"]
- name: books after a relative (2)
  people: ["Noah Lee"]
  before: ["Noah Lee | Check-up | 03-12 10:00 | Dr. Chen"]
  turns: ["checkup for me straight after his", "confirm"]
  answers: { "who": "me" }
  after: ["Noah Lee | Check-up | 03-12 10:00 | Dr. Chen", "Jordan Lee | Check-up | 03-12 10:30"]
- name: books after a relative (3)
  people: ["Noah Lee"]
  before: ["Noah Lee | Check-up | 03-12 10:00 | Dr. Chen"]
  turns: ["i need a checkup after noah", "confirm"]
  answers: { "who": "me" }
  after: ["Noah Lee | Check-up | 03-12 10:00 | Dr. Chen", "Jordan Lee | Check-up | 03-12 10:30"]
- name: books a relative after the last booking (1)
  people: ["Emma Lee"]
  turns: ["checkup friday at 10", "confirm", "Emma right after", "confirm"]
  after: ["Jordan Lee | Check-up | 03-05 10:00", "Emma Lee | Check-up | 03-05 10:30"]
- name: books a relative after the last booking (2)
  people: ["Emma Lee"]
  turns: ["checkup friday at 10", "confirm", "and a checkup for emma just after that", "confirm"]
  after: ["Jordan Lee | Check-up | 03-05 10:00", "Emma Lee | Check-up | 03-05 10:30"]
- name: books a relative after the last booking (3)
  people: ["Emma Lee"]
  turns: ["checkup friday at 10", "confirm", "book emma after me", "confirm"]
  after: ["Jordan Lee | Check-up | 03-05 10:00", "Emma Lee | Check-up | 03-05 10:30"]
- name: asks which week (1)
  before: ["Jordan Lee | Cleaning | 03-16 10:00"]
  turns: ["move it to Friday at 2", "the 19th", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-19 14:00"]
- name: asks which week (2)
  before: ["Jordan Lee | Cleaning | 03-16 10:00"]
  turns: ["reschedule my cleaning to fri 2pm", "the 19th", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-19 14:00"]
- name: asks which week (3)
  before: ["Jordan Lee | Cleaning | 03-16 10:00"]
  turns: ["can my cleaning be moved to friday at 2", "the 19th", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-19 14:00"]
- name: offers earlier days (1)
  before: ["Jordan Lee | Cleaning | 03-16 10:00"]
  turns: [{ "say": "move my cleaning to an earlier day", "reply": "March 1\\b" }]
  after: ["Jordan Lee | Cleaning | 03-16 10:00"]
- name: offers earlier days (2)
  before: ["Jordan Lee | Cleaning | 03-16 10:00"]
  turns: [{ "say": "can i move my cleaning sooner", "reply": "March 1\\b" }]
  after: ["Jordan Lee | Cleaning | 03-16 10:00"]
- name: offers earlier days (3)
  before: ["Jordan Lee | Cleaning | 03-16 10:00"]
  turns: [{ "say": "reschedule to an earlier appointment", "reply": "March 1\\b" }]
  after: ["Jordan Lee | Cleaning | 03-16 10:00"]
- name: reschedules after a negated cancellation (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["dont cancel, can it be 3pm", "confirm"]
  answers: { "action": "move it" }
  after: ["Jordan Lee | Cleaning | 03-04 15:00"]
- name: reschedules after a negated cancellation (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["im not cancelling, could we do 3pm", "confirm"]
  answers: { "action": "move it" }
  after: ["Jordan Lee | Cleaning | 03-04 15:00"]
- name: reschedules after a negated cancellation (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["no need to cancel my cleaning, how about 3pm", "confirm"]
  answers: { "action": "move it" }
  after: ["Jordan Lee | Cleaning | 03-04 15:00"]
- name: cancels with a deferred booking (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["cancel thursday, i will rebook later", "confirm"]
  after: []
- name: cancels with a deferred booking (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["please cancel my cleaning and ill reschedule once im back", "confirm"]
  after: []
- name: cancels with a deferred booking (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["its the cleaning i want to remove", "confirm"]
  after: []
- name: ignores the values in a circumstance (1)
  turns: ["i finish my shift at 1 so can i get a checkup friday at 3", "confirm"]
  after: ["Jordan Lee | Check-up | 03-05 15:00"]
- name: ignores the values in a circumstance (2)
  turns: ["we leave on the 20th so i need a checkup friday at 3", "confirm"]
  after: ["Jordan Lee | Check-up | 03-05 15:00"]
- name: ignores the values in a circumstance (3)
  turns: ["had a filling last week, need a checkup friday at 3", "confirm"]
  after: ["Jordan Lee | Check-up | 03-05 15:00"]
- name: parses contractions and modal requests (1)
  turns: ["clng friday at 3", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-05 15:00"]
- name: parses contractions and modal requests (2)
  turns: ["might we have a cleaning on friday at 3", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-05 15:00"]
- name: parses contractions and modal requests (3)
  turns: ["clnng fri 3pm", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-05 15:00"]
- name: repeats a price question (1)
  turns: ["how much is a checkup", { "say": "what about a consultation", "reply": "60" }]
  after: []
- name: repeats a price question (2)
  turns: ["how much is a checkup", { "say": "and consultation", "reply": "60" }]
  after: []
- name: repeats a price question (3)
  turns: ["how much is a checkup", { "say": "how about a consult?", "reply": "60" }]
  after: []
- name: lists the earliest time of the day (1)
  turns: ["checkup friday 7am", "earliest that day", "confirm"]
  answers: { "time": "9am" }
  after: ["Jordan Lee | Check-up | 03-05 09:00"]
- name: lists the earliest time of the day (2)
  turns: ["checkup friday 7am", "the soonest on that day then", "confirm"]
  answers: { "time": "9am" }
  after: ["Jordan Lee | Check-up | 03-05 09:00"]
- name: lists the earliest time of the day (3)
  turns: ["checkup friday 7am", "first available same day", "confirm"]
  answers: { "time": "9am" }
  after: ["Jordan Lee | Check-up | 03-05 09:00"]
- name: does not cancel for an unknown person (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["cancel the cleaning for Dana"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["cancel dana's cleaning"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["my sister has a cleaning thursday, cancel it"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (4)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["Mark has an appointment on thursday can you cancel it"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (5)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["Dana Brooks is booked thursday, please cancel that"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (6)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["cancel Dana Brooks on thursday"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (7)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["my friend cant make her cleaning thursday, cancel it"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for an unknown person (8)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["Priya cant come thursday, cancel the cleaning"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not reschedule for an unknown person (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["Priya has a cleaning thursday, move it to friday at 2"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not reschedule for an unknown person (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["move his cleaning to friday at 2"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not book for the customer (1)
  turns: ["my tenant needs a cleaning friday at 10"]
  after: []
- name: does not book for the customer (2)
  turns: ["Priya is due for a cleaning, friday at 10"]
  after: []
- name: does not book for the customer (3)
  turns: ["cleaning friday at 10, its not for me"]
  after: []
- name: does not book for the customer (4)
  turns: ["Priya would like a cleaning friday at 10"]
  after: []
- name: lists appointments (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: [{ "say": "what have we got booked", "reply": "March 4" }]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: lists appointments (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: [{ "say": "anything coming up?", "reply": "March 4" }]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: lists appointments (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: [{ "say": "what do we have scheduled", "reply": "March 4" }]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: answers a price without insurance (1)
  turns: [{ "say": "how much is a checkup with no insurance", "reply": "85" }]
  after: []
- name: answers a price without insurance (2)
  turns: [{ "say": "checkup cost without insurance", "reply": "85" }]
  after: []
- name: answers a price without insurance (3)
  turns: [{ "say": "i have no insurance, how much is a checkup", "reply": "85" }]
  after: []
- name: ignores an interjection and its reason (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["ugh i have carpool, change that to 11", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-04 11:00"]
- name: ignores an interjection and its reason (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["darn, we have a recital. move it to 11", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-04 11:00"]
- name: ignores an interjection and its reason (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["oh i forgot about daycare, can you make it 11", "confirm"]
  after: ["Jordan Lee | Cleaning | 03-04 11:00"]
- name: does not cancel for a name that is a word (1)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["mark is booked thursday, cancel it"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for a name that is a word (2)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["Grace cant make it thursday, cancel the cleaning"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
- name: does not cancel for a name that is a word (3)
  before: ["Jordan Lee | Cleaning | 03-04 10:00"]
  turns: ["rose has a cleaning thursday, cancel that"]
  after: ["Jordan Lee | Cleaning | 03-04 10:00"]
