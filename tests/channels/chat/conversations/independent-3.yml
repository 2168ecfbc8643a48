- name: books a cleaning from an abbreviated message
  turns: ["hiya need a cleanin weds 10am any dr is fine thx", confirm]
  answers: { who: me }
  after: [Jordan Lee | Cleaning | 03-03 10:00]
- name: books a check-up from a formal letter
  turns:
    [
      "Dear Sir or Madam, I should be most grateful if you would reserve a check-up for me with Dr. Okafor on Tuesday the 9th of March at half past ten. Yours faithfully, Jordan Lee",
      confirm,
    ]
  after: [Jordan Lee | Check-up | 03-09 10:30 | Dr. Okafor]
- name: collects booking details over several messages
  turns:
    [
      "hello",
      "i would like make appointment please",
      "is for the filling",
      "friday",
      "at 11 of the morning",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-05 11:00]
- name: ignores a weekday in the reason for rescheduling
  before: [Jordan Lee | Check-up | 03-02 09:30 | Dr. Rivera]
  turns:
    [
      "my boss just dumped a meeting on me tuesday so can my checkup go to friday at 3 instead",
      confirm,
    ]
  after: [Jordan Lee | Check-up | 03-05 15:00]
- name: cancels a child's appointment and retains the parent's
  people: [Noah Lee]
  before: [Noah Lee | Cleaning | 03-03 14:00, Jordan Lee | Cleaning | 03-03 15:00]
  turns: ["Noahs got a fever pls cancel his, im still coming to mine", confirm]
  answers: { who: Noah, which: Noah's }
  after: [Jordan Lee | Cleaning | 03-03 15:00]
- name: answers a price question without booking
  turns:
    [
      { say: "whats the damage for a filling these days", reply: "210" },
      "oof ok. maybe after payday",
    ]
  after: []
- name: changes the time after a preview
  turns: ["checkup thursday 9am please", "wait no school run. 10:30?", confirm]
  answers: { who: me, provider: anyone }
  transient: [Jordan Lee | Check-up | 03-04 09:00]
  after: [Jordan Lee | Check-up | 03-04 10:30]
- name: adds a family member and books in one request
  turns: ["Could you add my daughter Priya Lee and get her a check up on March 10 at 3:30", confirm]
  answers: { name: Priya Lee, who: Priya, provider: anyone }
  after: [Priya Lee | Check-up | 03-10 15:30]
- name: does not book on typed confirmation
  turns: ["consultation tmrw at 1", "yep", "yes book it"]
  answers: { who: me, provider: anyone }
  transient: [Jordan Lee | Consultation | 03-02 13:00]
  after: []
- name: resumes a booking after an insurance question
  turns:
    [
      "I'm overdue for a cleaning",
      { say: "oh before i forget do you guys take delta dental", reply: "insur|delta" },
      "k. the 11th at 2",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-11 14:00]
- name: recovers from an unknown provider
  turns:
    [
      "Filling with Dr. Patel on Thursday at 10 please",
      "oh sorry thats my eye doctor lol. Dr Chen",
      confirm,
    ]
  answers: { who: me, service: filling, day: thursday, time: 10am, provider: Dr. Chen }
  after: [Jordan Lee | Filling | 03-04 10:00 | Dr. Chen]
- name: retains an appointment on negated cancellation
  before: [Jordan Lee | Filling | 03-04 11:00]
  turns:
    ["My wife may have rung about cancelling Thursday. Please do NOT cancel it, I shall be there."]
  after: [Jordan Lee | Filling | 03-04 11:00]
- name: books from dictation with spelled-out numbers
  turns:
    [
      "um yeah so I need to get a cleaning on March sixteenth at two thirty with doctor Rivera period thank you",
      confirm,
    ]
  answers: { who: me }
  after: [Jordan Lee | Cleaning | 03-16 14:30 | Dr. Rivera]
- name: reschedules to another day at the same time
  before: [Jordan Lee | Cleaning | 03-03 11:30 | Dr. Okafor]
  turns: ["can u bump my cleaning to friday same time", confirm]
  after: [Jordan Lee | Cleaning | 03-05 11:30]
- name: books two children from one message
  people: [Mia Lee, Owen Lee]
  turns: ["checkups for both kids thursday, Mia at 3 and Owen at 3:30", confirm, confirm]
  answers: { service: check-up, day: thursday, provider: anyone }
  after: [Mia Lee | Check-up | 03-04 15:00, Owen Lee | Check-up | 03-04 15:30]
- name: reports an existing appointment
  before: [Jordan Lee | Consultation | 03-12 13:30]
  turns: [{ say: "lost the little card you gave me, when am i in next", reply: "1:30|13:30" }]
  after: [Jordan Lee | Consultation | 03-12 13:30]
- name: recovers from a weekend request
  turns: ["any chance of a cleaning saturday at 10", "ugh ok monday the 8th then, 10", confirm]
  answers: { who: me, service: cleaning, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-08 10:00]
- name: books within an afternoon range
  turns: ["id like a checkup sometime wednesday after lunch", confirm]
  answers: { who: me, time: 2pm, provider: anyone }
  after: [Jordan Lee | Check-up | 03-03 12:00-16:30]
- name: cancels from an indirect request
  before: [Jordan Lee | Cleaning | 03-09 10:00]
  turns:
    [
      "We've moved to Denver so I won't be needing the appointment on the 9th anymore. Thanks for everything!",
      confirm,
    ]
  answers: { action: cancel it }
  after: []
- name: replaces a cancellation with a reschedule
  before: [Jordan Lee | Filling | 03-03 09:00]
  turns:
    [
      "cancel my filling",
      "actually hmm it kinda hurts. can i just do it on the 10th at 9 instead",
      confirm,
    ]
  answers: { action: move it }
  transient: [Jordan Lee | Filling | 03-03 09:00]
  after: [Jordan Lee | Filling | 03-10 09:00]
- name: answers hours and parking questions
  turns:
    [
      "Good morning",
      { say: "Until what hour are you open?", reply: "5|17" },
      { say: "And is there somewhere to leave the car?", reply: "park" },
      "Much obliged.",
    ]
  after: []
- name: corrects the patient after a preview
  people: [Zoe Lee]
  turns: ["cleaning friday at 4", "sorry its for zoe not me", confirm]
  answers: { provider: anyone, who: Zoe }
  transient: [Jordan Lee | Cleaning | 03-05 16:00]
  after: [Zoe Lee | Cleaning | 03-05 16:00]
- name: selects one of two appointments by service
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-11 14:00]
  turns: ["i have to move an appt", "the filling one", "march 18 at 2", confirm]
  after: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-18 14:00]
- name: books the earliest available time
  turns: ["need a checkup asap first thing u got", confirm]
  answers: { who: me, day: today, time: 9am, provider: anyone }
  after: [Jordan Lee | Check-up | 03-01 09:00-12:00]
- name: ignores a relative mentioned as a driver
  people: [Sam Lee]
  turns:
    [
      "Sam can only drive me on Thursdays so put me down for a filling this Thursday at 1pm",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-04 13:00]
- name: rejects a date beyond the booking horizon
  turns: ["can i get my cleaning in for september 14 at 10", "ah ok ill msg in the summer"]
  after: []
- name: reschedules by a one-hour offset
  before: [Jordan Lee | Check-up | 03-04 13:00]
  turns: ["could we make thursdays appt an hour later", confirm]
  answers: { time: 2pm, day: thursday, action: move it }
  after: [Jordan Lee | Check-up | 03-04 14:00]
- name: cancels and books for different people in one message
  people: [Lily Lee]
  before: [Jordan Lee | Consultation | 03-02 15:00]
  turns:
    [
      "cancel my consult tomorrow and also book lily a cleaning on the 12th at 9:30",
      confirm,
      confirm,
    ]
  answers: { provider: anyone }
  after: [Lily Lee | Cleaning | 03-12 09:30]
- name: requests the full name of a new family member
  turns:
    [
      "my son needs his first checkup, hes not in your system yet",
      "Theo Lee",
      "tues march 23 at 9",
      confirm,
    ]
  answers: { name: Theo Lee, who: Theo, service: check-up, provider: anyone }
  after: [Theo Lee | Check-up | 03-23 09:00]
- name: excludes a negated service
  turns: ["i dont need a cleaning just the checkup. fri 12:30 if poss", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Check-up | 03-05 12:30]
- name: recovers from a time outside opening hours
  turns: ["yo can i get a cleaning tmrw at 6pm", "bruh", "fine 4", confirm]
  answers: { who: me, day: tomorrow, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-02 16:00]
- name: abandons a cancellation after the preview
  before: [Jordan Lee | Cleaning | 03-05 10:00]
  turns:
    [
      "need to cancel fri, no sitter",
      "oh wait my mom just said she can watch them",
      "leave it as is",
    ]
  transient: [Jordan Lee | Cleaning | 03-05 10:00]
  after: [Jordan Lee | Cleaning | 03-05 10:00]
- name: maps a cavity description to a filling
  turns:
    [
      "Dr Chen said last month i have a cavity that needs to be filled, can she do it march 15 at 11",
      confirm,
    ]
  answers: { who: me, service: filling, provider: Dr. Chen }
  after: [Jordan Lee | Filling | 03-15 11:00 | Dr. Chen]
- name: changes only the provider
  before: [Jordan Lee | Check-up | 03-10 10:00 | Dr. Rivera]
  turns:
    [
      "Same day and time is fine but could I see Dr. Okafor rather than Dr. Rivera for my check-up?",
      confirm,
    ]
  answers: { action: move it, day: march 10, time: 10am, provider: Dr. Okafor }
  after: [Jordan Lee | Check-up | 03-10 10:00 | Dr. Okafor]
- name: books an additional appointment for the same service
  before: [Jordan Lee | Filling | 03-03 10:00]
  turns: ["I need a second filling for the other side, keep wednesdays. March 17 at 10", confirm]
  answers: { action: a new appointment, who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-03 10:00, Jordan Lee | Filling | 03-17 10:00]
- name: books after a price comparison
  turns:
    [
      { say: "how much cost the consultation", reply: "60" },
      { say: "and the check up?", reply: "85" },
      "ok i take consultation, day 4 of march, 15:00",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Consultation | 03-04 15:00]
- name: recovers from a start time off the half hour
  turns: ["checkup on the 9th at 2:15", "2:30 works", confirm]
  answers: { who: me, provider: anyone }
  transient: [Jordan Lee | Check-up | 03-09 14:00]
  after: [Jordan Lee | Check-up | 03-09 14:30]
- name: resolves a pronoun from an appointment query
  people: [Ella Lee]
  before: [Ella Lee | Filling | 03-09 15:00, Jordan Lee | Check-up | 03-11 09:00]
  turns:
    [
      { say: "when is ellas filling again", reply: "3:00|3 ?pm|15:00" },
      "shoot she has soccer then",
      "move it to the 10th same time",
      confirm,
    ]
  answers: { who: Ella, which: the filling }
  after: [Ella Lee | Filling | 03-10 15:00, Jordan Lee | Check-up | 03-11 09:00]
- name: applies a correction within one message
  turns: ["book me a cleaning Tuesday no sorry Wednesday at eleven", confirm]
  answers: { provider: anyone }
  after: [Jordan Lee | Cleaning | 03-03 11:00]
- name: does not cancel on a policy question
  before: [Jordan Lee | Filling | 03-08 14:00]
  turns: ["just wondering, if i had to cancel last minute is there a fee? not cancelling rn"]
  after: [Jordan Lee | Filling | 03-08 14:00]
- name: cancels all appointments on a date
  people: [Ben Lee]
  before:
    [
      Jordan Lee | Check-up | 03-04 09:00,
      Ben Lee | Check-up | 03-04 09:30,
      Ben Lee | Filling | 03-19 10:00,
    ]
  turns: ["car died. cancel both of ours on thursday", confirm, confirm]
  after: [Ben Lee | Filling | 03-19 10:00]
- name: books a morning in the following week
  turns: ["Looking for a cleaning next week", "mornings are best, any day", confirm]
  answers: { who: me, day: march 9, time: 10am, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-08..03-12 09:00-12:00]
- name: recovers from an overlapping appointment
  before: [Jordan Lee | Filling | 03-05 10:00]
  turns: ["can i also get a consultation friday 10:30", "oh right duh. 11 then", confirm]
  answers: { action: a new appointment, who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-05 10:00, Jordan Lee | Consultation | 03-05 11:00]
- name: books with a numeric date
  turns: ["Chk up 4/6 @ 9:30a w/ Rivera", confirm]
  answers: { who: me }
  after: [Jordan Lee | Check-up | 04-06 09:30 | Dr. Rivera]
- name: reschedules by a one-week offset
  people: [Harold Lee]
  before: [Harold Lee | Cleaning | 03-03 13:00]
  turns:
    [
      "My husband Harold is recovering from a cold he caught on Saturday. Might his cleaning be postponed by one week, at the same hour?",
      confirm,
    ]
  answers: { who: Harold, day: march 10, time: 1pm }
  after: [Harold Lee | Cleaning | 03-10 13:00]
- name: changes the service after a preview
  turns: ["consult on the 12th at 11", "hmm actually make that a full checkup", confirm]
  answers: { who: me, provider: anyone }
  transient: [Jordan Lee | Consultation | 03-12 11:00]
  after: [Jordan Lee | Check-up | 03-12 11:00]
- name: makes no change for an unsupported service
  turns: ["do u guys do tongue piercings", "lol nvm"]
  after: []
- name: books a follow-up request for a child on the same day
  people: [Ivy Lee]
  turns: ["cleaning for me march 16 at 9", confirm, "and one for ivy same day at 10", confirm]
  answers: { service: cleaning, provider: anyone, day: march 16 }
  after: [Jordan Lee | Cleaning | 03-16 09:00, Ivy Lee | Cleaning | 03-16 10:00]
- name: makes no change for a late arrival notice
  before: [Jordan Lee | Check-up | 03-01 09:00]
  turns: ["traffic is awful might be 5 min late for my 9 oclock, still coming!!"]
  after: [Jordan Lee | Check-up | 03-01 09:00]
- name: reschedules after an unavailability statement
  before: [Jordan Lee | Cleaning | 03-02 14:00]
  turns: ["cant make tomorrow", "id rather move it", "hows thurs at 11", confirm]
  answers: { action: move it }
  transient: [Jordan Lee | Cleaning | 03-02 14:00]
  after: [Jordan Lee | Cleaning | 03-04 11:00]
- name: resolves the day after tomorrow
  turns: ["Please I need the teeth cleaned the day after tomorrow at noon", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-03 12:00]
- name: cancels a newly confirmed booking
  turns:
    [
      "checkup friday 2pm for me",
      confirm,
      "omg i forgot im away friday. cancel that sorry",
      confirm,
    ]
  answers: { provider: anyone }
  transient: [Jordan Lee | Check-up | 03-05 14:00]
  after: []
- name: excludes negated providers
  turns: ["filling on the 11th at 9:30, not chen and not rivera please", confirm]
  answers: { who: me, provider: Dr. Okafor }
  after: [Jordan Lee | Filling | 03-11 09:30 | Dr. Okafor]
- name: makes no change when there is no appointment to cancel
  people: [Max Lee]
  before: [Jordan Lee | Cleaning | 03-04 10:00]
  turns: ["cancel maxs filling pls", "oh maybe his dad already did. ok thanks"]
  after: [Jordan Lee | Cleaning | 03-04 10:00]
- name: retains a preview after a parking question
  turns:
    [
      "consultation w okafor the 22nd at 4pm",
      { say: "is parking free there", reply: "park" },
      confirm,
    ]
  answers: { who: me }
  after: [Jordan Lee | Consultation | 03-22 16:00 | Dr. Okafor]
