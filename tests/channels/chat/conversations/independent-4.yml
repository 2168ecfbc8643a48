- name: books from a message with misspellings
  turns: ["can i shedule a chekup for thrusday at 11am", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Check-up | 03-04 11:00]
- name: reschedules from a formal letter with two dates
  stalls: true
  before: [Jordan Lee | Filling | 03-09 10:00 | Dr. Rivera]
  turns:
    [
      "To whom it may concern: I am presently engaged to see Dr. Rivera on 9 March. As my sister arrives from Leeds that day, I wonder whether you could accommodate me on 16 March at 2 p.m. instead. Kind regards, J. Lee",
      confirm,
    ]
  answers: { action: move it }
  after: [Jordan Lee | Filling | 03-16 14:00]
- name: books for a child from message fragments
  people: [Caleb Lee]
  turns: ["appt for caleb", "cleaning", "weds", "330", confirm]
  answers: { provider: anyone, time: "3:30pm" }
  after: [Caleb Lee | Cleaning | 03-03 15:30]
- name: cancels from an informal phrase
  before: [Jordan Lee | Consultation | 03-05 09:30]
  turns: ["hey take me off the schedule for friday, got it sorted elsewhere", confirm]
  answers: { action: cancel it }
  after: []
- name: answers two informational questions in one message
  turns: [{ say: "how much is a cleaning and do you take aetna", reply: "120" }]
  after: []
- name: changes the day twice before confirmation
  turns:
    [
      "filling tuesday at 2 for me",
      "hm could it be wed",
      "sorry sorry, friday. final answer",
      confirm,
    ]
  answers: { provider: anyone, time: 2pm }
  transient: [Jordan Lee | Filling | 03-02 14:00, Jordan Lee | Filling | 03-03 14:00]
  after: [Jordan Lee | Filling | 03-05 14:00]
- name: adds a spouse with a different surname
  turns:
    [
      "My husband is new patient, his name is Andrei Popescu. He need consultation on 11 March at 10",
      confirm,
    ]
  answers: { name: Andrei Popescu, who: Andrei, provider: anyone }
  after: [Andrei Popescu | Consultation | 03-11 10:00]
- name: ignores unavailable weekdays in a booking request
  stalls: true
  turns:
    [
      "i work doubles mon tues and weds so the cleaning would have to be thursday, like 9:30",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-04 09:30]
- name: does not cancel on typed confirmation
  before: [Jordan Lee | Check-up | 03-10 11:00]
  turns: ["Please cancel my check-up.", "Yes, I confirm.", "Thank you, goodbye."]
  transient: [Jordan Lee | Check-up | 03-10 11:00]
  after: [Jordan Lee | Check-up | 03-10 11:00]
- name: selects a child after a negated sibling
  people: [Nora Lee, Jack Lee]
  before: [Nora Lee | Check-up | 03-04 15:00, Jack Lee | Check-up | 03-04 15:30]
  turns: ["noras is fine dont touch it but jack has a field trip, move his to friday 3:30", confirm]
  answers: { who: Jack, which: Jack's }
  after: [Nora Lee | Check-up | 03-04 15:00, Jack Lee | Check-up | 03-05 15:30]
- name: makes no booking for an unknown provider
  turns:
    [
      "Is Dr. Whitfield still with you? I'd like a check-up with him",
      "No, I only want him. I'll ask around.",
    ]
  after: []
- name: books from dictation with a homophone
  turns:
    ["hi I need a feeling done for my cavity on Friday at ten a.m. with Dr. Chen send", confirm]
  answers: { who: me, service: filling }
  after: [Jordan Lee | Filling | 03-05 10:00 | Dr. Chen]
- name: lists family appointments
  people: [Ruby Lee]
  before: [Ruby Lee | Cleaning | 03-08 09:00, Jordan Lee | Filling | 03-18 13:00]
  turns: [{ say: "doing the fridge calendar, what do we all have coming up", reply: "Ruby" }]
  after: [Ruby Lee | Cleaning | 03-08 09:00, Jordan Lee | Filling | 03-18 13:00]
- name: books after an availability question
  turns: ["got anything open on the 10th", "just a checkup", "1:30 is good", confirm]
  answers: { who: me, provider: anyone, day: march 10 }
  after: [Jordan Lee | Check-up | 03-10 13:30]
- name: reschedules earlier on the same day
  before: [Jordan Lee | Cleaning | 03-11 15:00]
  turns: ["any way i can come in at 10 instead of 3 on the 11th", confirm]
  answers: { action: move it }
  after: [Jordan Lee | Cleaning | 03-11 10:00]
- name: books two services for one person
  turns: ["I'd like a check-up at 9 and a cleaning at 9:30, both on March 17", confirm, confirm]
  answers: { who: me, day: march 17, provider: anyone, action: a new appointment }
  after: [Jordan Lee | Check-up | 03-17 09:00, Jordan Lee | Cleaning | 03-17 09:30]
- name: abandons a booking after a price question
  turns:
    [
      "filling thursday at 3",
      { say: "wait how much is that gonna be", reply: "210" },
      "yikes nah forget it",
    ]
  answers: { who: me, provider: anyone }
  transient: [Jordan Lee | Filling | 03-04 15:00]
  after: []
- name: resolves a kinship term to the only dependent
  people: [Hana Lee]
  turns: ["my daughter is due for a cleaning, tomorrow at 4 would be great", confirm]
  answers: { who: Hana, name: Hana Lee, provider: anyone }
  after: [Hana Lee | Cleaning | 03-02 16:00]
- name: recovers from a time before opening
  turns: ["checkup before work wed, 7:30am?", "whats the earliest then", "ok 9", confirm]
  answers: { who: me, day: wednesday, provider: anyone }
  after: [Jordan Lee | Check-up | 03-03 09:00]
- name: cancels an appointment identified by provider
  before:
    [
      Jordan Lee | Check-up | 03-03 10:00 | Dr. Chen,
      Jordan Lee | Consultation | 03-12 10:00 | Dr. Okafor,
    ]
  turns: ["pls drop the one with okafor", confirm]
  answers: { action: cancel it }
  after: [Jordan Lee | Check-up | 03-03 10:00 | Dr. Chen]
- name: makes no change for a compliment about a past visit
  turns:
    [
      "Just wanted to say Dr Rivera was so gentle with my filling last Thursday, please pass on my thanks",
    ]
  after: []
- name: resolves a date two weeks ahead
  turns: ["cleaning two weeks from today at 1 please", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-15 13:00]
- name: changes the provider after a preview
  turns:
    [
      "check up with rivera on the 18th at 10:30",
      "oh hang on it was Chen i liked, can i have her",
      confirm,
    ]
  answers: { who: me }
  transient: [Jordan Lee | Check-up | 03-18 10:30 | Dr. Rivera]
  after: [Jordan Lee | Check-up | 03-18 10:30 | Dr. Chen]
- name: reschedules after a negated cancellation
  before: [Jordan Lee | Cleaning | 03-02 11:00]
  turns:
    [
      "i dont wanna cancel just need a diff day for tomorrows cleaning",
      "the 9th",
      "11 again",
      confirm,
    ]
  answers: { action: move it }
  after: [Jordan Lee | Cleaning | 03-09 11:00]
- name: books within an after-school range
  people: [Leo Lee]
  turns: ["Leo needs a checkup friday, school gets out at 2:45 so anything after 3", confirm]
  answers: { time: "3:30pm", provider: anyone }
  after: [Leo Lee | Check-up | 03-05 15:00-16:30]
- name: answers a weekend hours question
  turns:
    [
      { say: "r u open sundays", reply: "mon|weekday|closed" },
      "dang",
      "ok ill check my shifts n get back to u",
    ]
  after: []
- name: reschedules and cancels in one message
  people: [Tess Lee]
  before: [Jordan Lee | Filling | 03-03 13:00, Tess Lee | Cleaning | 03-05 09:00]
  turns:
    ["two things, move my filling to march 10 at 1 and cancel Tess's cleaning", confirm, confirm]
  after: [Jordan Lee | Filling | 03-10 13:00]
- name: books a consultation from a request for advice
  turns:
    [
      "I am thinking about the braces and want only to talk with dentist first",
      "yes consultation",
      "Tuesday 9 march, 14h30",
      confirm,
    ]
  answers: { who: me, service: consultation, provider: anyone, time: "2:30pm" }
  after: [Jordan Lee | Consultation | 03-09 14:30]
- name: requests a surname for a new family member
  turns: ["can u book my stepson Mateo a cleaning on the 19th at 10", "Mateo Alvarez", confirm]
  answers: { name: Mateo Alvarez, provider: anyone }
  after: [Mateo Alvarez | Cleaning | 03-19 10:00]
- name: makes no change for an attendance confirmation
  before: [Jordan Lee | Cleaning | 03-02 09:30]
  turns: [{ say: "am i still on for tmrw?", reply: "9:30" }, "perfect see u then"]
  after: [Jordan Lee | Cleaning | 03-02 09:30]
- name: books the last start time of the day
  turns: ["whats the latest checkup you have thursday, ill take that one", confirm]
  answers: { who: me, time: "4:30pm", provider: anyone }
  after: [Jordan Lee | Check-up | 03-04 16:30]
- name: corrects the cancellation target after a preview
  before: [Jordan Lee | Cleaning | 03-04 10:00, Jordan Lee | Check-up | 03-16 10:00]
  turns: ["cancel my cleaning", "no wait wrong one!! i meant the checkup", confirm]
  transient: [Jordan Lee | Cleaning | 03-04 10:00]
  after: [Jordan Lee | Cleaning | 03-04 10:00]
- name: books a date in the next month
  turns:
    [
      "Good day. We return from Florida on March 28th. Kindly arrange a cleaning for me on April 7th at eleven o'clock.",
      confirm,
    ]
  answers: { provider: anyone }
  after: [Jordan Lee | Cleaning | 04-07 11:00]
- name: recovers from a nonexistent date
  turns: ["consultation april 31 at 10am", "ha whoops, april 30", confirm]
  answers: { who: me, time: 10am, provider: anyone }
  after: [Jordan Lee | Consultation | 04-30 10:00]
- name: books relative to a child's appointment
  people: [Finn Lee]
  before: [Finn Lee | Check-up | 03-09 14:00]
  turns:
    [
      "since im bringing Finn in anyway can i get a cleaning for myself at the same time as his checkup",
      confirm,
    ]
  answers:
    {
      who: me,
      action: a new appointment,
      day: march 9,
      time: 2pm,
      provider: anyone,
      service: cleaning,
    }
  after: [Finn Lee | Check-up | 03-09 14:00, Jordan Lee | Cleaning | 03-09 14:00]
- name: resumes a reschedule after an hours question
  before: [Jordan Lee | Check-up | 03-03 09:00]
  turns:
    [
      "gotta resched my checkup",
      { say: "what time do yall close", reply: "5|17" },
      "ok fri at 4",
      confirm,
    ]
  after: [Jordan Lee | Check-up | 03-05 16:00]
- name: books from a message with emoji
  turns: ["heyyy 🦷 mom says i have to get my teeth cleaned 😭 is the 12th at 3 ok", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-12 15:00]
- name: retains the original time after an abandoned reschedule
  before: [Jordan Lee | Filling | 03-08 11:00]
  turns: ["switch my filling to the 11th at 11", "hmm no thats worse actually", "ill keep monday"]
  transient: [Jordan Lee | Filling | 03-11 11:00]
  after: [Jordan Lee | Filling | 03-08 11:00]
- name: books for the same afternoon
  turns:
    [
      "chipped a tooth on saturday, doesnt hurt but can i get a checkup this afternoon at 2",
      confirm,
    ]
  answers: { who: me, provider: anyone, service: check-up }
  after: [Jordan Lee | Check-up | 03-01 14:00]
- name: reschedules a newly confirmed booking
  turns:
    [
      "put me in for a cleaning wed at 1",
      confirm,
      "ack just saw my calendar, can we push that to 2:30",
      confirm,
    ]
  answers: { provider: anyone, action: move it }
  transient: [Jordan Lee | Cleaning | 03-03 13:00]
  after: [Jordan Lee | Cleaning | 03-03 14:30]
- name: does not cancel for a person outside the login
  before: [Jordan Lee | Check-up | 03-04 14:00]
  turns:
    [
      "My neighbour Mrs. Gunderson asked me to cancel her appointment as she is in hospital",
      "I see, I will have her son telephone you.",
    ]
  after: [Jordan Lee | Check-up | 03-04 14:00]
- name: recovers from a filling that ends after closing
  turns: ["filling on the 15th at 4:30", "4 then", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-15 16:00]
- name: ignores a cancellation unrelated to the clinic
  turns:
    [
      "my flight got cancelled so im in town after all, can i come for a cleaning tomorrow at 11:30",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-02 11:30]
- name: selects the later of two appointments for cancellation
  people: [Aria Lee]
  before: [Aria Lee | Cleaning | 03-05 10:00, Aria Lee | Cleaning | 03-12 10:00]
  turns: ["i think we booked aria twice by accident", "cancel the later one", confirm]
  answers: { which: march 12, who: Aria }
  after: [Aria Lee | Cleaning | 03-05 10:00]
- name: books with a misspelled provider name
  turns: ["consult with dr okafer wednesday 10.30", confirm]
  answers: { who: me, provider: Dr. Okafor }
  after: [Jordan Lee | Consultation | 03-03 10:30 | Dr. Okafor]
- name: recovers from a weekday and date mismatch
  turns:
    [
      "I would like a check-up on Thursday, March 12th, at 10.",
      "Forgive me, I was looking at last year's diary. Friday the 12th.",
      confirm,
    ]
  answers: { who: me, time: 10am, provider: anyone }
  transient: [Jordan Lee | Check-up | 03-11 10:00]
  after: [Jordan Lee | Check-up | 03-12 10:00]
- name: answers a price question included in a booking request
  people: [Dev Lee]
  turns: [{ say: "book Dev a filling the 24th at 9 and whats that cost", reply: "210" }, confirm]
  answers: { provider: anyone }
  after: [Dev Lee | Filling | 03-24 09:00]
- name: reschedules to a morning range
  before: [Jordan Lee | Cleaning | 03-04 15:30]
  turns:
    ["afternoons dont work anymore new job", "can my cleaning be friday morning sometime", confirm]
  answers: { action: move it, time: 10am }
  after: [Jordan Lee | Cleaning | 03-05 09:00-12:00]
- name: makes no change for a message sent to the wrong recipient
  before: [Jordan Lee | Check-up | 03-05 11:00]
  turns: ["babe can u grab milk and pick up the kids at 3", "omg sorry wrong chat"]
  after: [Jordan Lee | Check-up | 03-05 11:00]
- name: books after several informational questions
  turns:
    [
      { say: "new to the area. do you accept cigna?", reply: "insur|cigna" },
      { say: "where would i park", reply: "park" },
      "great lets do an exam",
      "march 25, 9:30",
      confirm,
    ]
  answers: { who: me, service: check-up, provider: anyone }
  after: [Jordan Lee | Check-up | 03-25 09:30]
- name: cancels despite a mention of future rebooking
  people: [Mabel Lee]
  before: [Mabel Lee | Filling | 03-02 13:00]
  turns:
    [
      "Mother (Mabel) is poorly, so please cancel tomorrow. I will rebook in April once she's better.",
      confirm,
    ]
  answers: { who: Mabel, action: cancel it }
  after: []
- name: resolves a weekday in the following week
  turns: ["cleaning on wednesday, not this week the week after, 2pm", confirm]
  answers: { who: me, day: march 10, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-10 14:00]
- name: corrects the child before completing a booking
  people: [Josie Lee, Eli Lee]
  turns: ["need a checkup for josie", "sorry ELI, no sleep lol", "thurs at 12", confirm]
  answers: { provider: anyone }
  after: [Eli Lee | Check-up | 03-04 12:00]
- name: reschedules two family members to the same day
  people: [Kai Lee]
  before: [Jordan Lee | Cleaning | 03-03 09:00, Kai Lee | Cleaning | 03-03 10:00]
  turns:
    ["can you move mine and kais cleanings from wednesday to friday, same times", confirm, confirm]
  answers: { day: friday, action: move it }
  after: [Jordan Lee | Cleaning | 03-05 09:00, Kai Lee | Cleaning | 03-05 10:00]
- name: recovers from a weekend reschedule request
  before: [Jordan Lee | Consultation | 03-04 11:00]
  turns:
    [
      "is possible change my consultation for 13 march?",
      "ah is saturday, sorry. then 15 march",
      "11 is good",
      confirm,
    ]
  answers: { action: move it, time: 11am }
  after: [Jordan Lee | Consultation | 03-15 11:00]
