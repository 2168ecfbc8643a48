- name: books from an abbreviated message
  turns: ["chk up thurs 930am pls", confirm]
  answers: { who: me, service: check-up, provider: any }
  after: [Jordan Lee | Check-up | 03-04 09:30]
- name: books from an uppercase message
  turns: ["HELLO THIS IS JORDAN LEE I NEED A FILLING ON MARCH 15 AT 10 AM THANK YOU", confirm]
  answers: { provider: ANY DENTIST }
  after: [Jordan Lee | Filling | 03-15 10:00]
- name: books after a greeting
  turns: ["hiya", "was hoping to come in for a cleaning", "tomorrow 1:30 if thats free", confirm]
  answers: { who: me, provider: dont mind }
  after: [Jordan Lee | Cleaning | 03-02 13:30]
- name: parses a time written in words
  turns: ["Might I have a consultation on Wednesday at half past ten?", confirm]
  answers: { who: me, provider: whoever is free }
  after: [Jordan Lee | Consultation | 03-03 10:30]
- name: parses 24-hour time and a day-first date
  turns: ["Dental cleaning, 25 March, 14:00, doctor Rivera please", confirm]
  answers: { who: me }
  after: [Jordan Lee | Cleaning | 03-25 14:00 | Dr. Rivera]
- name: resolves a misspelled provider
  turns: ["is dr okafer free friday at 3 for a check up? ill take it if so", confirm]
  answers: { who: me, provider: Dr. Okafor }
  after: [Jordan Lee | Check-up | 03-05 15:00 | Dr. Okafor]
- name: books a spouse with a different surname
  people: [Sam Ortiz, Lily Lee]
  turns: ["Sam asked me to set up a filling for him, the 10th at 9am", confirm]
  answers: { who: Sam, provider: anyone }
  after: [Sam Ortiz | Filling | 03-10 09:00]
- name: disambiguates an unnamed child
  people: [Lily Lee, Ethan Lee]
  turns: ["my youngest needs a checkup wed at 3:30", confirm]
  answers: { who: Ethan, name: Ethan Lee, provider: anyone }
  after: [Ethan Lee | Check-up | 03-03 15:30]
- name: books within an afternoon range
  turns: ["teeth cleaning sometime on the 11th after lunch", confirm]
  answers: { who: me, time: 2pm, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-11 12:30-16:00]
- name: books within a week range
  turns: ["i need a checkup next week, any day any time im flexible", confirm]
  answers: { who: me, day: tuesday the 9th, time: first one is fine, provider: anyone }
  after: ["Jordan Lee | Check-up | 03-08..03-12 *"]
- name: books after an availability question
  turns: ["what do you have open friday for a consultation", "2:30 please", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Consultation | 03-05 14:30]
- name: parses the day after tomorrow
  turns: ["filling day after tomorrow at 11 am 🙏", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-03 11:00]
- name: books near the end of the booking window
  turns: ["planning ahead, put me in for a cleaning may 18th 9am", confirm]
  answers: { provider: anyone }
  after: [Jordan Lee | Cleaning | 05-18 09:00]
- name: adds a parent with a lowercase name
  turns:
    [
      "my mom just moved in with us, her name is grace park. she needs a consultation, thursday at 11",
      confirm,
    ]
  answers: { who: Grace Park, name: Grace Park, provider: anyone }
  after: [Grace Park | Consultation | 03-04 11:00]
- name: requests a surname for an unknown first name
  people: [Lily Lee]
  turns: ["first ever checkup for my son theo, march 9 at 10", confirm]
  answers: { who: Theo Lee, name: Theo Lee, provider: anyone }
  after: [Theo Lee | Check-up | 03-09 10:00]
- name: infers a reschedule from unavailability and an alternative
  before: [Jordan Lee | Check-up | 03-02 11:00]
  turns: ["cant make it tomorrow, car's in the shop. is thursday at 11 possible", confirm]
  answers: { action: change the existing one }
  after: [Jordan Lee | Check-up | 03-04 11:00]
- name: reschedules to an earlier date
  before: [Jordan Lee | Filling | 03-24 10:00 | Dr. Chen]
  turns:
    ["tooth is getting sensitive, can we bring my filling forward to this wednesday 9am", confirm]
  answers: { action: move it }
  after: [Jordan Lee | Filling | 03-03 09:00]
- name: reschedules with source and destination times
  before: [Jordan Lee | Cleaning | 03-05 10:00]
  turns: ["resched my friday cleaning from 10 to 1:30", confirm]
  after: [Jordan Lee | Cleaning | 03-05 13:30]
- name: reschedules an appointment from a preceding lookup
  people: [Lily Lee]
  before: [Lily Lee | Check-up | 03-09 13:00]
  turns:
    [
      { say: "whens lilys appointment", reply: "1:00|1 ?pm|13:00" },
      "ugh shes in school then. make it 4",
      confirm,
    ]
  answers: { action: move it, day: same day, time: 4pm }
  after: [Lily Lee | Check-up | 03-09 16:00]
- name: reschedules an appointment selected by provider
  before:
    [
      Jordan Lee | Consultation | 03-04 10:00 | Dr. Rivera,
      Jordan Lee | Cleaning | 03-12 10:00 | Dr. Chen,
    ]
  turns: ["The appointment with Dr. Rivera needs to move to March 16 at 2 pm.", confirm]
  answers: { which: the consultation }
  after:
    [
      Jordan Lee | Consultation | 03-16 14:00 | Dr. Rivera,
      Jordan Lee | Cleaning | 03-12 10:00 | Dr. Chen,
    ]
- name: reschedules a newly confirmed booking
  turns:
    [
      "checkup for me on the 17th at 9",
      confirm,
      "shoot i have school dropoff. can you change that to 10",
      confirm,
    ]
  answers: { action: move it, day: the 17th, provider: anyone }
  transient: [Jordan Lee | Check-up | 03-17 09:00]
  after: [Jordan Lee | Check-up | 03-17 10:00]
- name: cancels from an indirect phrase
  before: [Jordan Lee | Consultation | 03-08 15:00]
  turns: ["wont be needing the consult anymore, you can take me off the schedule", confirm]
  answers: { action: cancel it }
  after: []
- name: cancels an appointment selected by date
  before: [Jordan Lee | Filling | 03-10 09:00, Jordan Lee | Filling | 03-24 09:00]
  turns: ["Please cancel the 24th. Apologies for the inconvenience.", confirm]
  after: [Jordan Lee | Filling | 03-10 09:00]
- name: cancels the customer's appointment and retains a spouse's
  people: [Sam Ortiz]
  before: [Sam Ortiz | Cleaning | 03-11 09:00, Jordan Lee | Cleaning | 03-11 10:00]
  turns: ["need to cancel my cleaning", confirm]
  answers: { which: mine, who: me }
  after: [Sam Ortiz | Cleaning | 03-11 09:00]
- name: cancels an appointment on the current day
  people: [Ethan Lee]
  before: [Ethan Lee | Check-up | 03-01 14:00]
  turns:
    ["ethan woke up throwing up so we have to cancel today, ill rebook when hes better", confirm]
  after: []
- name: lists appointments for the family
  people: [Lily Lee]
  before: [Jordan Lee | Cleaning | 03-03 09:00, Lily Lee | Filling | 03-19 15:00]
  turns: [{ say: "what do we have coming up", reply: Lily }]
  after: [Jordan Lee | Cleaning | 03-03 09:00, Lily Lee | Filling | 03-19 15:00]
- name: verifies an appointment without creating a duplicate
  before: [Jordan Lee | Check-up | 03-04 13:00]
  turns: ["just making sure im still on for a checkup thursday at 1", "great ty"]
  after: [Jordan Lee | Check-up | 03-04 13:00]
- name: answers consecutive price questions
  turns:
    [
      { say: "price of a checkup without insurance?", reply: "85" },
      { say: "and a consultation?", reply: "60" },
    ]
  after: []
- name: answers a weekend hours question
  turns: [{ say: "r u open on saturdays", reply: "mon|weekday|closed" }]
  after: []
- name: retains a preview across a parking question
  turns:
    ["book me a filling on the 18th at 2", { say: "is parking free btw", reply: park }, confirm]
  answers: { provider: anyone }
  after: [Jordan Lee | Filling | 03-18 14:00]
- name: answers a price question included in a booking request
  turns:
    [
      { say: "can i come for a cleaning on the 12th at 11 and how much will it be", reply: "120" },
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-12 11:00]
- name: does not cancel on typed confirmation
  before: [Jordan Lee | Cleaning | 03-16 10:00]
  turns: ["cancel my cleaning pls", "yep go ahead"]
  transient: [Jordan Lee | Cleaning | 03-16 10:00]
  after: [Jordan Lee | Cleaning | 03-16 10:00]
- name: replaces the preview service after a correction
  turns: ["checkup wed 1pm for me", "wait i meant a cleaning", confirm]
  answers: { provider: anyone }
  transient: [Jordan Lee | Check-up | 03-03 13:00]
  after: [Jordan Lee | Cleaning | 03-03 13:00]
- name: replaces the preview provider after a correction
  turns: ["consultation for me with chen on the 22nd at 11", "could i see rivera instead", confirm]
  transient: [Jordan Lee | Consultation | 03-22 11:00 | Dr. Chen]
  after: [Jordan Lee | Consultation | 03-22 11:00 | Dr. Rivera]
- name: retains the original time after an abandoned reschedule
  before: [Jordan Lee | Check-up | 03-09 10:00]
  turns: ["move my checkup to the 11th at 3", "you know what leave it how it was"]
  transient: [Jordan Lee | Check-up | 03-11 15:00]
  after: [Jordan Lee | Check-up | 03-09 10:00]
- name: recovers from a start time outside the half-hour grid
  turns: ["cleaning tuesday at 10:15", "1030 is fine", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-02 10:30]
- name: recovers from a time before opening
  turns:
    [
      "could i do a checkup before work friday like 7:30am",
      "ok whatever your earliest is that day",
      confirm,
    ]
  answers: { who: me, time: 9am, provider: anyone }
  after: [Jordan Lee | Check-up | 03-05 09:00]
- name: books a consultation after an unsupported service request
  turns: ["do you do invisalign", "ok can i get a consultation about it, march 30 at 4", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Consultation | 03-30 16:00]
- name: books a child while the customer has an appointment
  people: [Ethan Lee]
  before: [Jordan Lee | Cleaning | 03-04 10:00]
  turns: ["can ethan get a cleaning too? the 10th at 3", confirm]
  answers: { action: a new one, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-04 10:00, Ethan Lee | Cleaning | 03-10 15:00]
- name: ignores a message for another recipient
  before: [Jordan Lee | Cleaning | 03-05 11:00]
  turns: ["can u grab milk on the way home", "lol sorry wrong chat"]
  after: [Jordan Lee | Cleaning | 03-05 11:00]
- name: changes nothing on a late arrival notice
  before: [Jordan Lee | Check-up | 03-01 09:00]
  turns: ["heads up might be 5 min late this morning but im definitely coming"]
  after: [Jordan Lee | Check-up | 03-01 09:00]
- name: does not substitute a provider for an unknown one
  turns:
    ["I want a filling with Dr. Goldberg on Friday at 10", "no, I only see Dr. Goldberg. forget it"]
  after: []
- name: clarifies a contradictory destination date in a reschedule
  before: [Jordan Lee | Cleaning | 03-04 14:00]
  turns:
    ["move my cleaning to monday the 16th at 2", "oh the 16th is tuesday? tuesday then", confirm]
  answers: { day: march 16, time: 2pm }
  after: [Jordan Lee | Cleaning | 03-16 14:00]
- name: cancels two appointments from one message
  people: [Lily Lee]
  before: [Jordan Lee | Check-up | 03-12 09:00, Lily Lee | Cleaning | 03-12 10:00]
  turns: ["we'll be out of town on the 12th, cancel mine and lilys both", confirm, confirm]
  after: []
- name: processes a reschedule and a cancellation in one message
  people: [Ethan Lee]
  before: [Jordan Lee | Filling | 03-03 13:00, Ethan Lee | Check-up | 03-05 15:00]
  turns:
    ["two things, move my filling to the 10th at 1 and cancel ethans checkup", confirm, confirm]
  after: [Jordan Lee | Filling | 03-10 13:00]
- name: excludes a retained appointment from cancellation
  before: [Jordan Lee | Cleaning | 03-09 09:00, Jordan Lee | Consultation | 03-11 11:00]
  turns: ["dont cancel the cleaning, its only the consultation i want to drop", confirm]
  answers: { which: the consultation }
  after: [Jordan Lee | Cleaning | 03-09 09:00]
- name: excludes negated providers
  turns: ["checkup thursday 2pm, not rivera and not chen please", confirm]
  answers: { who: me, provider: Okafor }
  after: [Jordan Lee | Check-up | 03-04 14:00 | Dr. Okafor]
- name: applies a correction within one message
  turns: ["cleaning on tuesday at 3 no wait wednesday, wednesday at 3", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-03 15:00]
- name: applies a relative offset of one hour
  people: [Sam Ortiz]
  before: [Sam Ortiz | Filling | 03-17 13:00]
  turns: ["sams meeting runs long that day, can his filling start an hour later", confirm]
  answers: { action: move it, day: same day, time: 2pm }
  after: [Sam Ortiz | Filling | 03-17 14:00]
- name: changes only the provider of an existing appointment
  before: [Jordan Lee | Cleaning | 03-15 11:00 | Dr. Rivera]
  turns: ["can i switch my cleaning to dr chen, keep the day and time", confirm]
  answers: { action: change the existing one, day: march 15, time: 11am }
  after: [Jordan Lee | Cleaning | 03-15 11:00 | Dr. Chen]
- name: copies a completed booking to a sibling
  people: [Lily Lee, Ethan Lee]
  turns: ["cleaning for lily march 26 at 2", confirm, "same for ethan but at 3", confirm]
  answers: { service: cleaning, day: march 26, provider: anyone, action: a new appointment }
  after: [Lily Lee | Cleaning | 03-26 14:00, Ethan Lee | Cleaning | 03-26 15:00]
- name: does not cancel for a person outside the login
  before: [Jordan Lee | Cleaning | 03-04 10:00]
  turns: ["my coworker Dana Brooks has a cleaning thursday, can you cancel it for her"]
  after: [Jordan Lee | Cleaning | 03-04 10:00]
- name: recovers from a duration that exceeds closing time
  turns: ["filling on the 19th at 4:30", "fine, 3:30", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-19 15:30]
- name: distinguishes a past service from the requested service
  turns:
    [
      "had a filling with you last tuesday and it feels a bit high when i bite, dont need another one just a checkup. friday 10am?",
      confirm,
    ]
  answers: { who: me, service: check-up, provider: anyone }
  after: [Jordan Lee | Check-up | 03-05 10:00]
- name: distinguishes a child's age and dismissal time from the start time
  people: [Lily Lee]
  turns:
    [
      "lily is 9 and gets out of school at 2:30 so could she have a cleaning at 3:30 on thursday",
      confirm,
    ]
  answers: { who: Lily, provider: anyone }
  after: [Lily Lee | Cleaning | 03-04 15:30]
