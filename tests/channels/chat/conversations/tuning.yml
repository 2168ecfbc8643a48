# The clock is at Monday, March 1, 2027, 07:00. `conversation-schema.ts` defines the format.

# Changing an appointment that exists

- name: reschedules right after booking
  turns:
    - cleaning tomorrow at 10
    - confirm
    - oh wait, can we do wednesday at 3 instead
    - confirm
  transient: [Jordan Lee | Cleaning | 03-02 10:00]
  after: [Jordan Lee | Cleaning | 03-03 15:00]

- name: reschedules a child's appointment right after booking
  people: [Emma Lee]
  turns:
    - book emma a checkup thursday 9:30
    - confirm
    - ugh she has school, make it 4pm
    - confirm
  transient: [Emma Lee | Check-up | 03-04 09:30]
  after: [Emma Lee | Check-up | 03-04 16:00]

- name: changes only the day right after booking
  turns:
    - filling on wed at 1pm pls
    - confirm
    - sorry i meant thursday
    - confirm
  answers: { time: 1pm }
  transient: [Jordan Lee | Filling | 03-03 13:00]
  after: [Jordan Lee | Filling | 03-04 13:00]

- name: reschedules after thanks
  turns:
    - can i get a checkup friday at 11
    - confirm
    - thanks!
    - hmm actually is 2:30 open that day
    - confirm
  answers: { action: move it }
  transient: [Jordan Lee | Check-up | 03-05 11:00]
  after: [Jordan Lee | Check-up | 03-05 14:30]

- name: reschedules a child's cleaning by possessive
  people: [Emma Lee]
  before: [Emma Lee | Cleaning | 03-02 10:00, Jordan Lee | Cleaning | 03-03 09:00]
  turns:
    - move Emma's cleaning to monday at 11
    - confirm
  answers: { day: march 8 }
  after: [Emma Lee | Cleaning | 03-01..03-08 11:00, Jordan Lee | Cleaning | 03-03 09:00]

- name: reschedules with no apostrophe
  people: [Emma Lee]
  before: [Emma Lee | Cleaning | 03-02 10:00 | Dr. Chen]
  turns:
    - move emmas cleaning to thurs at 2
    - confirm
  after: [Emma Lee | Cleaning | 03-04 14:00 | Dr. Chen]

- name: reschedules with push
  before: [Jordan Lee | Filling | 03-03 10:00]
  turns:
    - can u push my filling to friday 1pm
    - confirm
  after: [Jordan Lee | Filling | 03-05 13:00]

- name: reschedules from one day to another
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-04 14:00]
  turns:
    - switch my thursday appt to friday at 9
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-05 09:00]

- name: reschedules after a conflict
  before: [Jordan Lee | Check-up | 03-03 09:00]
  turns:
    - cant make it wednesday, could i come thursday at 10 instead
    - confirm
  after: [Jordan Lee | Check-up | 03-04 10:00]

- name: reschedules with reschedual
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - i need to reschedual
    - friday
    - "2pm"
    - confirm
  after: [Jordan Lee | Cleaning | 03-05 14:00]

- name: reschedules with a misspelled verb and day
  before: [Jordan Lee | Check-up | 03-02 15:00]
  turns:
    - reshedule my checkup to thrusday 11am
    - confirm
  after: [Jordan Lee | Check-up | 03-04 11:00]

- name: asks which appointment to reschedule
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-04 14:00]
  turns:
    - need to change my appt
    - confirm
  answers: { which: the filling, day: march 9, time: 10am }
  after: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-09 10:00]

- name: asks whether to book or reschedule
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - cleaning friday at 2
    - confirm
  answers: { action: move it }
  after: [Jordan Lee | Cleaning | 03-05 14:00]

- name: books a second appointment of the same kind
  before: [Jordan Lee | Filling | 03-02 10:00]
  turns:
    - i need another filling, march 11 at 2pm
    - confirm
  after: [Jordan Lee | Filling | 03-02 10:00, Jordan Lee | Filling | 03-11 14:00]

- name: changes only the provider
  before: [Jordan Lee | Cleaning | 03-03 10:00 | Dr. Rivera]
  turns:
    - can i switch my cleaning to dr chen, same time
    - confirm
  answers: { day: wednesday }
  after: [Jordan Lee | Cleaning | 03-03 10:00 | Dr. Chen]

- name: reschedules for cancel and rebook
  before: [Jordan Lee | Cleaning | 03-05 10:00]
  turns:
    - cancel friday and put me in tuesday at 3 instead
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 15:00]

- name: reschedules only the latest booking
  people: [Emma Lee]
  before: [Jordan Lee | Cleaning | 03-09 10:00]
  turns:
    - emma needs a cleaning wed at 9
    - confirm
    - wait no, friday is better
    - confirm
  answers: { time: 9am }
  transient: [Emma Lee | Cleaning | 03-03 09:00]
  after: [Jordan Lee | Cleaning | 03-09 10:00, Emma Lee | Cleaning | 03-05 09:00]

- name: reschedules by the appointment's time
  before: [Jordan Lee | Check-up | 03-02 09:00, Jordan Lee | Filling | 03-04 15:00]
  turns:
    - could my 3 oclock be at 4 instead
    - confirm
  after: [Jordan Lee | Check-up | 03-02 09:00, Jordan Lee | Filling | 03-04 16:00]

# Canceling

- name: asks which appointment to cancel
  people: [Emma Lee]
  before: [Jordan Lee | Cleaning | 03-02 10:00, Emma Lee | Filling | 03-05 15:00]
  turns:
    - gotta cancel an appt
    - confirm
  answers: { which: the filling, who: emma }
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: cancels with cancle
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - cancle my appointment
    - confirm
  after: []

- name: cancels with a negated want
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - I dont want my cleaning on tuesday anymore
    - confirm
  after: []

- name: cancels with no longer need
  before: [Jordan Lee | Consultation | 03-04 11:00, Jordan Lee | Cleaning | 03-09 10:00]
  turns:
    - i no longer need the consult
    - confirm
  after: [Jordan Lee | Cleaning | 03-09 10:00]

- name: cancels a child's appointment only
  people: [Emma Lee]
  before: [Emma Lee | Check-up | 03-03 15:00, Jordan Lee | Check-up | 03-03 14:00]
  turns:
    - pls cancell emmas checkup shes sick
    - confirm
  after: [Jordan Lee | Check-up | 03-03 14:00]

- name: cancels the parent's appointment only
  people: [Emma Lee]
  before: [Emma Lee | Cleaning | 03-03 15:00, Jordan Lee | Cleaning | 03-04 14:00]
  turns:
    - cancel mine but keep emmas
    - confirm
  answers: { which: mine }
  after: [Emma Lee | Cleaning | 03-03 15:00]

- name: cancels by day
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-05 13:00]
  turns:
    - wont be able to come friday, take me off the schedule
    - confirm
  answers: { action: cancel it }
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: cancels right after booking
  turns:
    - checkup tmrw at 9
    - confirm
    - actually nvm cancel that
    - confirm
  transient: [Jordan Lee | Check-up | 03-02 09:00]
  after: []

- name: cancels two appointments
  people: [Emma Lee]
  before: [Jordan Lee | Cleaning | 03-02 10:00, Emma Lee | Check-up | 03-04 15:00]
  turns:
    - cancel my cleaning and emmas checkup
    - confirm
    - confirm
  after: []

- name: says that there is no filling to cancel
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - { say: cancel my filling, reply: '\bno\b|\bnot\b|n.t', hasPreview: false }
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: says that a child has nothing to cancel
  people: [Emma Lee]
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - { say: cancel emmas appointment, reply: '\bno\b|\bnot|n.t', hasPreview: false }
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: says that there is nothing on that day
  before: [Jordan Lee | Check-up | 03-03 10:00]
  turns:
    - { say: i have to cancel my friday appt, reply: '\bno\b|\bnot|n.t', hasPreview: false }
    - oh right the wednesday one, cancel that
    - confirm
  after: []

- name: does not cancel on a negation
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - { say: "dont cancel my cleaning, ill be there", hasPreview: false }
  after: [Jordan Lee | Cleaning | 03-02 10:00]

# Asking about an appointment

- name: answers whether an appointment is confirmed
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - { say: "is my appointment confirmed?", reply: "10:00", hasPreview: false }
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: answers the time of a cleaning
  before: [Jordan Lee | Cleaning | 03-04 14:30]
  turns:
    - { say: what time is my cleaning, reply: "2:30", hasPreview: false }
  after: [Jordan Lee | Cleaning | 03-04 14:30]

- name: answers when a child is due
  people: [Emma Lee]
  before: [Emma Lee | Filling | 03-05 11:00, Jordan Lee | Check-up | 03-02 09:00]
  turns:
    - { say: when is emmas filling again, reply: "11:00", hasPreview: false }
  after: [Emma Lee | Filling | 03-05 11:00, Jordan Lee | Check-up | 03-02 09:00]

- name: answers a question that states the time
  before: [Jordan Lee | Check-up | 03-03 15:00]
  turns:
    - { say: am i still on for wednesday at 3, reply: "3:00", hasPreview: false }
  after: [Jordan Lee | Check-up | 03-03 15:00]

- name: reschedules the appointment just described
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - { say: whens my next appt, reply: "10:00" }
    - can u make it 1pm
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 13:00]

- name: answers whether a booking was made
  turns:
    - checkup thursday at 1
    - confirm
    - { say: "did that go thru?", reply: "1:00", hasPreview: false }
  after: [Jordan Lee | Check-up | 03-04 13:00]

# Answering a question

- name: parses 11 as a time
  turns:
    - cleaning on tuesday
    - "11"
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 11:00]

- name: parses 3 as a time
  turns:
    - id like a checkup thursday
    - "3"
    - confirm
  after: [Jordan Lee | Check-up | 03-04 15:00]

- name: parses 930 as a time
  turns:
    - consultation friday pls
    - "930"
    - confirm
  after: [Jordan Lee | Consultation | 03-05 09:30]

- name: selects the first option
  turns:
    - book a filling for wed
    - first one is fine
    - confirm
  after: [Jordan Lee | Filling | 03-03 09:00]

- name: keeps the flow after an unintelligible time
  turns:
    - checkup on wednesday
    - asdfgh
    - "10:30"
    - confirm
  after: [Jordan Lee | Check-up | 03-03 10:30]

- name: answers who with a first name
  people: [Emma Lee]
  turns:
    - cleaning tuesday at 10 for my daughter
    - Emma
    - confirm
  after: [Emma Lee | Cleaning | 03-02 10:00]

- name: answers who with a misspelled name
  people: [Emma Lee, Noah Lee]
  turns:
    - i need a checkup for my kid on friday at 3
    - its for noha
    - confirm
  after: [Noah Lee | Check-up | 03-05 15:00]

- name: keeps the flow after an unintelligible person
  people: [Emma Lee, Noah Lee]
  turns:
    - filling thursday 2pm for one of my kids
    - hmmm
    - emma
    - confirm
  after: [Emma Lee | Filling | 03-04 14:00]

- name: books one answer at a time
  turns:
    - hi
    - i need an apointment
    - confirm
  answers: { service: just a cleaning, day: thurs, time: 130 }
  after: [Jordan Lee | Cleaning | 03-04 13:30]

# People

- name: books for the subject of the sentence
  people: [Emma Lee]
  turns:
    - Emma needs a filling
    - confirm
  answers: { day: wednesday, time: 3pm }
  after: [Emma Lee | Filling | 03-03 15:00]

- name: books for a child who is due
  people: [Emma Lee, Noah Lee]
  turns:
    - noah is due for a cleaning, friday at 4 if u have it
    - confirm
  after: [Noah Lee | Cleaning | 03-05 16:00]

- name: asks for the name of a son
  turns:
    - { say: checkup tomorrow at 3 for my son pls, reply: "who|name", hasPreview: false }
    - Noah Lee
    - confirm
  after: [Noah Lee | Check-up | 03-02 15:00]

- name: asks which child
  people: [Emma Lee, Noah Lee]
  turns:
    - cleaning wed 10am for my little one thx
    - confirm
  answers: { who: noah, name: noah }
  after: [Noah Lee | Cleaning | 03-03 10:00]

- name: does not make a person from Invisalign
  turns:
    - a checkup for Invisalign
    - confirm
  answers: { day: thursday, time: 10am, who: me }
  after: [Jordan Lee | Check-up | 03-04 10:00]

- name: does not make a person from a reason
  turns:
    - consultation for Whitening on friday at 1
    - confirm
  answers: { who: me }
  after: [Jordan Lee | Consultation | 03-05 13:00]

- name: creates a person from a given name
  turns:
    - id like a checkup for my daughter Ava Lee tuesday at 3:30
    - confirm
  answers: { name: Ava Lee }
  after: [Ava Lee | Check-up | 03-02 15:30]

- name: changes the person on a preview
  people: [Emma Lee]
  turns:
    - cleaning thursday at 9
    - oh its for emma not me
    - confirm
  transient: [Jordan Lee | Cleaning | 03-04 09:00]
  after: [Emma Lee | Cleaning | 03-04 09:00]

- name: books for a child while the parent has the same service
  people: [Emma Lee]
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - can emma get a cleaning tuesday at 11
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 10:00, Emma Lee | Cleaning | 03-02 11:00]

# Two requests

- name: books two services
  turns:
    - a checkup monday at 3pm and a cleaning tuesday at 10am
    - confirm
    - confirm
  answers: { day: today }
  after: [Jordan Lee | Check-up | 03-01..03-08 15:00, Jordan Lee | Cleaning | 03-02 10:00]

- name: books for two people
  people: [Emma Lee]
  turns:
    - cleaning for me wed at 9 and a checkup for emma wed at 10
    - confirm
    - confirm
  after: [Jordan Lee | Cleaning | 03-03 09:00, Emma Lee | Check-up | 03-03 10:00]

- name: cancels one appointment and books another
  people: [Emma Lee]
  before: [Jordan Lee | Filling | 03-02 13:00]
  turns:
    - cancel my filling, also emma needs a cleaning friday at 3
    - confirm
    - confirm
  after: [Emma Lee | Cleaning | 03-05 15:00]

- name: reschedules one appointment and cancels another
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Consultation | 03-04 11:00]
  turns:
    - move my cleaning to wed at 2 and cancel the consultation
    - confirm
    - confirm
  after: [Jordan Lee | Cleaning | 03-03 14:00]

- name: serves the second request after the first is dropped
  turns:
    - filling thursday at 1 plus a checkup friday at 10
    - never mind the filling
    - confirm
  transient: [Jordan Lee | Filling | 03-04 13:00]
  after: [Jordan Lee | Check-up | 03-05 10:00]

- name: answers insurance with a time
  turns:
    - i need a cleaning
    - { say: "tuesday at 2pm, do you take insurance?", reply: insurance }
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 14:00]

- name: answers parking before a booking
  turns:
    - { say: "is there parking? also id like a checkup thurs at 11", reply: park }
    - confirm
  after: [Jordan Lee | Check-up | 03-04 11:00]

- name: answers a price with a booking
  turns:
    - { say: how much is a filling and can i get one friday at 10, reply: "210" }
    - confirm
  after: [Jordan Lee | Filling | 03-05 10:00]

# Questions and changes during a flow

- name: answers the price on a preview
  turns:
    - cleaning tomorrow at 10
    - { say: "how much will i pay?", reply: "120" }
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: answers the cost on a preview
  turns:
    - filling wed at 2
    - { say: whats that gonna cost me, reply: "210" }
    - confirm
  after: [Jordan Lee | Filling | 03-03 14:00]

- name: answers the duration on a preview
  turns:
    - cleaning friday 9am
    - { say: how long does it take, reply: "45" }
    - confirm
  after: [Jordan Lee | Cleaning | 03-05 09:00]

- name: answers parking while times are listed
  turns:
    - checkup thursday
    - { say: wait where do i park, reply: park }
    - ok 2:30
    - confirm
  after: [Jordan Lee | Check-up | 03-04 14:30]

- name: keeps an appointment on its cancellation preview
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - cancel my cleaning
    - { say: no wait keep it, hasPreview: false }
  transient: [Jordan Lee | Cleaning | 03-02 10:00]
  after: [Jordan Lee | Cleaning | 03-02 10:00]

- name: keeps an appointment on its reschedule preview
  before: [Jordan Lee | Filling | 03-03 10:00]
  turns:
    - move my filling to friday at 2
    - { say: eh leave it as is, hasPreview: false }
  transient: [Jordan Lee | Filling | 03-05 14:00]
  after: [Jordan Lee | Filling | 03-03 10:00]

- name: drops a booking preview
  turns:
    - checkup tomorrow at 4
    - { say: nah forget it, hasPreview: false }
  transient: [Jordan Lee | Check-up | 03-02 16:00]
  after: []

- name: reschedules from a cancellation preview
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - cancel my cleaning
    - actually can i just move it to thursday at 11
    - confirm
  transient: [Jordan Lee | Cleaning | 03-02 10:00]
  after: [Jordan Lee | Cleaning | 03-04 11:00]

- name: does not confirm on a typed yes
  turns:
    - cleaning wed at 11
    - yes book it
  transient: [Jordan Lee | Cleaning | 03-03 11:00]
  after: []

- name: changes the time and then the service
  turns:
    - checkup tuesday 10am
    - no 11
    - sorry a cleaning not a checkup
    - confirm
  transient: [Jordan Lee | Check-up | 03-02 10:00, Jordan Lee | Check-up | 03-02 11:00]
  after: [Jordan Lee | Cleaning | 03-02 11:00]

- name: answers opening hours on a preview
  turns:
    - consult on thursday at 4
    - { say: what time do u guys close, reply: "5:00" }
    - confirm
  after: [Jordan Lee | Consultation | 03-04 16:00]

# Relative dates and times

- name: books as soon as possible
  turns:
    - i need a cleaning
    - as soon as possible
    - confirm
  answers: { time: the first one }
  after: [Jordan Lee | Cleaning | 03-01 09:00]

- name: books the earliest slot
  turns:
    - whats ur soonest checkup
    - confirm
  answers: { time: 9am }
  after: [Jordan Lee | Check-up | 03-01 09:00]

- name: books next week
  turns:
    - id like a cleaning
    - next week
    - confirm
  answers: { day: tuesday, time: 10am }
  after: [Jordan Lee | Cleaning | 03-08..03-12 10:00]

- name: applies next week to a weekday
  turns:
    - filling sometime next wk
    - wednesday
    - "2pm"
    - confirm
  after: [Jordan Lee | Filling | 03-10 14:00]

- name: reschedules to the same time
  before: [Jordan Lee | Cleaning | 03-02 14:30]
  turns:
    - move my cleaning to thursday
    - same time
    - confirm
  after: [Jordan Lee | Cleaning | 03-04 14:30]

- name: books a child at the same time
  people: [Emma Lee]
  turns:
    - checkup wed at 3
    - confirm
    - and one for emma at the same time
    - confirm
  after: [Jordan Lee | Check-up | 03-03 15:00, Emma Lee | Check-up | 03-03 15:00]

- name: offers earlier times on a preview
  turns:
    - cleaning thursday at 2pm
    - anything earlier?
    - confirm
  answers: { time: the first one }
  transient: [Jordan Lee | Cleaning | 03-04 14:00]
  after: [Jordan Lee | Cleaning | 03-04 09:00-13:30]

- name: offers later times on a preview
  turns:
    - checkup friday at 10
    - got anything later in the day
    - confirm
  answers: { time: the last one }
  transient: [Jordan Lee | Check-up | 03-05 10:00]
  after: [Jordan Lee | Check-up | 03-05 10:30-16:30]

- name: excludes mornings
  turns:
    - cleaning on wednesday
    - mornings dont work
    - the first one
    - confirm
  after: [Jordan Lee | Cleaning | 03-03 12:00-16:00]

- name: excludes afternoons
  turns:
    - checkup thursday, cant do afternoons
    - the last one
    - confirm
  after: [Jordan Lee | Check-up | 03-04 09:00-11:30]

- name: reschedules a week later
  before: [Jordan Lee | Cleaning | 03-03 10:00]
  turns:
    - i need to move my cleaning
    - a week later
    - confirm
  answers: { time: same time }
  after: [Jordan Lee | Cleaning | 03-10 10:00]

- name: reschedules by an hour
  before: [Jordan Lee | Filling | 03-04 13:00]
  turns:
    - can we do my filling an hour later
    - confirm
  after: [Jordan Lee | Filling | 03-04 14:00]

- name: books the day after tomorrow
  turns:
    - checkup day after tmrw around noon
    - confirm
  answers: { time: 12 }
  after: [Jordan Lee | Check-up | 03-03 11:30-12:30]

- name: corrects wensday
  turns:
    - cleaning wensday at 10
    - confirm
  after: [Jordan Lee | Cleaning | 03-03 10:00]

- name: corrects a service, a day and a provider
  turns:
    - cleening tommorow at 2 with dr okafer
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 14:00 | Dr. Okafor]

# Words that must not be dropped or misparsed

- name: does not parse We'd as Wednesday
  turns:
    - We'd like a cleaning
    - confirm
  answers: { day: friday, time: 10am, who: me }
  after: [Jordan Lee | Cleaning | 03-05 10:00]

- name: does not parse sat as Saturday
  turns:
    - i sat on this too long, need a filling
    - confirm
  answers: { day: thursday, time: 9am }
  after: [Jordan Lee | Filling | 03-04 09:00]

- name: asks about Mon 13th
  turns:
    - { say: cleaning Mon 13th at 10, reply: saturday, hasPreview: false }
    - monday the 15th
    - confirm
  answers: { time: 10am }
  after: [Jordan Lee | Cleaning | 03-15 10:00]

- name: asks about a weekday that contradicts the date
  turns:
    - { say: checkup thursday march 5 at 2pm, reply: friday, hasPreview: false }
    - the 4th
    - confirm
  answers: { time: 2pm }
  after: [Jordan Lee | Check-up | 03-04 14:00]

- name: says that Dr. Patel is unknown
  turns:
    - { say: cleaning tuesday at 10 with dr patel, reply: patel, hasPreview: false }
    - dr chen then
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 10:00 | Dr. Chen]

- name: accepts any provider after an unknown one
  turns:
    - { say: can doctor smith see me for a checkup friday at 9, reply: smith, hasPreview: false }
    - anyone is fine
    - confirm
  after: [Jordan Lee | Check-up | 03-05 09:00]

- name: excludes a negated day
  turns:
    - i need a filling but not tuesday
    - confirm
  answers: { day: thursday, time: 11am }
  after: [Jordan Lee | Filling | 03-04 11:00]

- name: recovers from a closed day
  turns:
    - { say: cleaning saturday at 10, hasPreview: false }
    - ok friday then
    - confirm
  answers: { time: 10am }
  after: [Jordan Lee | Cleaning | 03-05 10:00]

# A person takes over

- name: gives the emergency message for swelling
  turns:
    - { say: my face is swollen and my tooth hurts so bad, reply: "911|emergency" }
  after: []

- name: gives the emergency message for an urgent visit
  turns:
    - { say: "broke a tooth and its killing me, need to be seen asap", reply: "911|emergency" }
  after: []

- name: books, reschedules, asks, cancels and reaches a person
  people: [Emma Lee]
  before: [Jordan Lee | Check-up | 03-04 09:00]
  turns:
    - emma needs a cleening tmrw at 3
    - confirm
    - oh wait can we do wensday at 4 insted
    - confirm
    - { say: do u take insurence, reply: insurance }
    - cancle my checkup
    - confirm
    - { say: can i talk to a real person, reply: "staff|555-0100|front desk|someone" }
  transient: [Emma Lee | Cleaning | 03-02 15:00]
  after: [Emma Lee | Cleaning | 03-03 16:00]
