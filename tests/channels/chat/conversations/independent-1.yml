- name: books a cleaning from one complete message
  turns: ["hi can i get a cleaning wednesday at 10am", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-03 10:00]
- name: books a check-up from a formal request with a provider
  turns:
    [
      "Good morning. I would like to arrange a check-up with Dr. Okafor on Tuesday, March 9th at 2:30 p.m., if that is convenient. Kind regards, Jordan",
      confirm,
    ]
  answers: { who: myself }
  after: [Jordan Lee | Check-up | 03-09 14:30 | Dr. Okafor]
- name: collects booking fields across several messages
  turns: ["need an appointment", "a filling", "friday", "11", confirm]
  answers: { who: me, service: filling, day: friday, time: 11am, provider: anyone }
  after: [Jordan Lee | Filling | 03-05 11:00]
- name: books despite misspelled service and day
  turns: ["can i book a claening tomorow at 3pm", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-02 15:00]
- name: books a child by first name
  people: [Noah Lee, Mia Lee]
  turns: ["noah is due for a checkup, thursday 4pm would be great", confirm]
  answers: { provider: anyone }
  after: [Noah Lee | Check-up | 03-04 16:00]
- name: resolves a relationship to the only family member
  people: [Mia Lee]
  turns: ["my daughter needs her teeth cleaned. march 10 at 9:30?", confirm]
  answers: { who: Mia, name: Mia Lee, provider: anyone }
  after: [Mia Lee | Cleaning | 03-10 09:30]
- name: books within a morning range
  turns: ["any chance of a checkup thursday morning", confirm]
  answers: { who: me, time: the earliest one, provider: anyone }
  after: [Jordan Lee | Check-up | 03-04 09:00-12:00]
- name: books the earliest available consultation
  turns: ["id like a consultation asap, first opening you have", confirm]
  answers: { who: me, day: today, time: the first one, provider: anyone }
  after: [Jordan Lee | Consultation | 03-01 09:00]
- name: parses a numeric date
  turns: ["filling 3/16 1pm chen", confirm]
  answers: { who: me }
  after: [Jordan Lee | Filling | 03-16 13:00 | Dr. Chen]
- name: parses noon as a start time
  turns: ["could u put me down for a consult on fri at noon", confirm]
  answers: { provider: whoever }
  after: [Jordan Lee | Consultation | 03-05 12:00]
- name: books in the following month
  turns: ["Looking to get my teeth cleaned on April 6, 11:30 am", confirm]
  answers: { who: me, provider: no preference }
  after: [Jordan Lee | Cleaning | 04-06 11:30]
- name: parses a weekday qualified by next week
  turns: ["checkup next week on wednesday around 2 pls", confirm]
  answers: { who: me, time: 2pm, provider: anyone }
  after: [Jordan Lee | Check-up | 03-10 13:30-14:30]
- name: adds a family member and books
  turns: ["I want to add my son Oliver Lee and get him a checkup on March 11 at 3:30", confirm]
  answers: { name: Oliver Lee, who: Oliver Lee, provider: anyone }
  after: [Oliver Lee | Check-up | 03-11 15:30]
- name: requests the full name of a new family member
  turns: ["can i book a cleaning for my wife tuesday at 1, shes never been to you", confirm]
  answers: { who: Priya Lee, name: Priya Lee, provider: anyone }
  after: [Priya Lee | Cleaning | 03-02 13:00]
- name: reschedules the only appointment
  before: [Jordan Lee | Cleaning | 03-03 10:00 | Dr. Rivera]
  turns: ["so sorry work thing came up can we move my cleaning to friday at 2", confirm]
  after: [Jordan Lee | Cleaning | 03-05 14:00]
- name: retains the date when only the time changes
  before: [Jordan Lee | Check-up | 03-09 09:00 | Dr. Chen]
  turns: ["can i come at 11:30 instead, same day", confirm]
  answers: { action: move it, day: march 9 }
  after: [Jordan Lee | Check-up | 03-09 11:30]
- name: retains the time when only the date changes
  before: [Jordan Lee | Filling | 03-02 14:00 | Dr. Okafor]
  turns: ["pls switch my filling to thursday same time", confirm]
  after: [Jordan Lee | Filling | 03-04 14:00]
- name: distinguishes source and destination weekdays
  before: [Jordan Lee | Check-up | 03-02 09:30, Jordan Lee | Filling | 03-11 10:00]
  turns: ["change my tuesday appt to wednesday 3pm", confirm]
  answers: { which: the check-up }
  after: [Jordan Lee | Check-up | 03-03 15:00, Jordan Lee | Filling | 03-11 10:00]
- name: reschedules one of two siblings
  people: [Noah Lee, Mia Lee]
  before: [Noah Lee | Cleaning | 03-04 15:00, Mia Lee | Cleaning | 03-04 16:00]
  turns: ["Mia has a recital thursday, can hers be on the 12th at 4 instead", confirm]
  answers: { who: Mia, which: "Mia's", action: move it }
  after: [Noah Lee | Cleaning | 03-04 15:00, Mia Lee | Cleaning | 03-12 16:00]
- name: collects the destination after a reschedule request
  before: [Jordan Lee | Consultation | 03-05 13:00]
  turns: ["i need to reschedule", "the 17th", "10:30 works", confirm]
  answers: { day: march 17, time: "10:30am" }
  after: [Jordan Lee | Consultation | 03-17 10:30]
- name: cancels the only appointment
  before: [Jordan Lee | Check-up | 03-04 11:00]
  turns: ["please cancel my appointment, ive got the flu", confirm]
  after: []
- name: cancels an appointment selected by service
  before: [Jordan Lee | Cleaning | 03-03 09:00, Jordan Lee | Filling | 03-10 13:00]
  turns: ["cancle the filling", confirm]
  after: [Jordan Lee | Cleaning | 03-03 09:00]
- name: cancels a child's appointment only
  people: [Noah Lee]
  before: [Jordan Lee | Check-up | 03-08 10:00, Noah Lee | Check-up | 03-08 10:30]
  turns: ["Noah will be at his grandmas so cancel his checkup please", confirm]
  answers: { which: "Noah's", who: Noah }
  after: [Jordan Lee | Check-up | 03-08 10:00]
- name: disambiguates a cancellation with two candidates
  before: [Jordan Lee | Consultation | 03-04 09:00, Jordan Lee | Cleaning | 03-18 14:00]
  turns: ["i have to cancel an appt", confirm]
  answers: { which: the one on the 18th }
  after: [Jordan Lee | Consultation | 03-04 09:00]
- name: reports an existing appointment without a write
  before: [Jordan Lee | Cleaning | 03-11 14:30 | Dr. Chen]
  turns: [{ say: "when am i coming in again? lost the card", reply: "2:30|14:30" }]
  after: [Jordan Lee | Cleaning | 03-11 14:30 | Dr. Chen]
- name: answers a price question without a write
  turns:
    [{ say: "how much do u charge for a filling", reply: "210" }, "ok thanks ill think about it"]
  after: []
- name: answers hours and parking questions
  turns:
    [
      { say: "what time do you close", reply: "5|17" },
      { say: "and is there somewhere to park?", reply: park },
    ]
  after: []
- name: books the service from a preceding price question
  turns:
    [{ say: "whats a cleaning cost", reply: "120" }, "ok book me one for thursday at 9", confirm]
  answers: { service: cleaning, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-04 09:00]
- name: retains booking state across an insurance question
  turns:
    [
      "id like a checkup on the 15th",
      { say: "wait do you guys take delta dental", reply: "insur|delta" },
      "ok cool 1:30 then",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Check-up | 03-15 13:30]
- name: does not book on typed confirmation
  turns: ["book me a consultation wed 2pm with dr rivera", "yes confirm it"]
  transient: [Jordan Lee | Consultation | 03-03 14:00]
  after: []
- name: replaces the preview time after a correction
  turns: ["cleaning for me friday 10am", "actually make it 11", confirm]
  answers: { provider: anyone }
  transient: [Jordan Lee | Cleaning | 03-05 10:00]
  after: [Jordan Lee | Cleaning | 03-05 11:00]
- name: discards a booking preview on request
  turns: ["checkup tomorrow at 9:30 for me", "nvm i need to check with my boss first"]
  transient: [Jordan Lee | Check-up | 03-02 09:30]
  after: []
- name: retains an appointment after an abandoned cancellation
  before: [Jordan Lee | Filling | 03-05 15:00]
  turns: ["cancel friday please", "oh wait no keep it, i found a sitter"]
  transient: [Jordan Lee | Filling | 03-05 15:00]
  after: [Jordan Lee | Filling | 03-05 15:00]
- name: recovers from a weekend request
  turns: ["can i get a cleaning saturday at 10", "ah ok monday the 8th at 10 then", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-08 10:00]
- name: recovers from a time after closing
  turns: ["checkup wednesday 6pm", "hmm 4:30?", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Check-up | 03-03 16:30]
- name: books an additional appointment without changing the existing one
  before: [Jordan Lee | Cleaning | 03-03 10:00]
  turns: ["i also need a filling done, march 19 at 9 if possible", confirm]
  answers: { action: a new appointment, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-03 10:00, Jordan Lee | Filling | 03-19 09:00]
- name: books two appointments sequentially
  people: [Mia Lee]
  turns:
    ["checkup for me tues 10am", confirm, "thanks! now a cleaning for mia on friday at 3", confirm]
  answers: { provider: anyone }
  after: [Jordan Lee | Check-up | 03-02 10:00, Mia Lee | Cleaning | 03-05 15:00]
- name: maps a cavity description to a filling
  turns:
    ["dr chen said i have a cavity that needs to be filled. can she do the 23rd at 10", confirm]
  answers: { service: filling, provider: Dr. Chen }
  after: [Jordan Lee | Filling | 03-23 10:00 | Dr. Chen]
- name: books later on the current day
  turns: ["got the day off!! can you squeeze me in for a checkup today at 2", confirm]
  answers: { provider: anyone }
  after: [Jordan Lee | Check-up | 03-01 14:00]
- name: ignores gratitude after a completed booking
  turns: ["consultation march 24 at 3pm please", confirm, "perfect see you on the 24th, thank you"]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Consultation | 03-24 15:00]
- name: changes nothing when no appointment exists to cancel
  turns: ["cancel my cleaning on thursday"]
  after: []
- name: recovers from an unknown provider
  turns:
    [
      { say: "cleaning with dr patel thursday at 1", reply: "Rivera|Chen|Okafor" },
      "oh oops thats my eye doctor. okafor is fine",
      confirm,
    ]
  answers: { who: me, day: thursday, time: 1pm }
  after: [Jordan Lee | Cleaning | 03-04 13:00 | Dr. Okafor]
- name: clarifies a weekday that contradicts its date
  turns:
    [
      "book a checkup for me on thursday march 12 at 10am",
      "sorry i meant thursday the 11th",
      confirm,
    ]
  answers: { time: 10am, provider: anyone }
  after: [Jordan Lee | Check-up | 03-11 10:00]
- name: processes a cancellation and a booking in one message
  people: [Noah Lee]
  before: [Jordan Lee | Consultation | 03-03 11:00]
  turns: ["cancel my consultation and book noah a cleaning friday at 9:30", confirm, confirm]
  answers: { provider: anyone }
  after: [Noah Lee | Cleaning | 03-05 09:30]
- name: books two children from one message
  people: [Noah Lee, Mia Lee]
  turns: ["checkups for the kids on march 16, noah at 3 and mia at 3:30", confirm, confirm]
  answers: { service: check-up, day: march 16, provider: anyone }
  after: [Noah Lee | Check-up | 03-16 15:00, Mia Lee | Check-up | 03-16 15:30]
- name: reschedules when cancellation is negated
  before: [Jordan Lee | Cleaning | 03-04 09:00]
  turns:
    ["i dont want to cancel i just cant do mornings anymore, could it be 3pm that day", confirm]
  answers: { action: move it, day: thursday, time: 3pm }
  after: [Jordan Lee | Cleaning | 03-04 15:00]
- name: excludes a negated weekday
  turns: ["need a filling, not tuesday bc i work a double, wednesday at 1 is good", confirm]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Filling | 03-03 13:00]
- name: corrects the patient after the preview
  people: [Mia Lee]
  turns: ["book a cleaning on the 9th at 2pm", "sorry its for mia not me", confirm]
  answers: { provider: anyone }
  transient: [Jordan Lee | Cleaning | 03-09 14:00]
  after: [Mia Lee | Cleaning | 03-09 14:00]
- name: applies a relative offset of one week
  before: [Jordan Lee | Check-up | 03-10 11:00 | Dr. Rivera]
  turns: ["can you push my checkup back a week", confirm]
  answers: { day: march 17, time: same time }
  after: [Jordan Lee | Check-up | 03-17 11:00]
- name: derives a booking time from another appointment
  people: [Noah Lee]
  before: [Noah Lee | Check-up | 03-12 10:00 | Dr. Chen]
  turns: ["since im bringing noah anyway can i get a checkup right after his", confirm]
  answers: { who: me, action: a new appointment, day: march 12, time: "10:30", provider: anyone }
  after: [Noah Lee | Check-up | 03-12 10:00 | Dr. Chen, Jordan Lee | Check-up | 03-12 10:30]
- name: treats a hypothetical cancellation as a question
  before: [Jordan Lee | Filling | 03-09 13:00]
  turns: ["is there a fee if i were to cancel? not cancelling just wondering"]
  after: [Jordan Lee | Filling | 03-09 13:00]
- name: recovers from an overlapping appointment
  before: [Jordan Lee | Filling | 03-05 10:00]
  turns: ["add a consultation for me friday at 10:30", "oh right. 1pm then", confirm]
  answers: { action: a new appointment, provider: anyone }
  after: [Jordan Lee | Filling | 03-05 10:00, Jordan Lee | Consultation | 03-05 13:00]
- name: rejects a date beyond the booking window
  turns: ["can i book my 6 month cleaning for september 14 at 10", "ok ill message closer to then"]
  after: []
- name: converts a cancellation preview to a reschedule
  before: [Jordan Lee | Cleaning | 03-03 14:00]
  turns: ["cancel my cleaning", "actually could i just move it to march 22 at 9", confirm]
  transient: [Jordan Lee | Cleaning | 03-03 14:00]
  after: [Jordan Lee | Cleaning | 03-22 09:00]
- name: extracts a request from a long message with unrelated dates
  people: [Mia Lee]
  turns:
    [
      "hey sorry meant to call friday but mia was sick all weekend and we fly out on the 20th so anyway i need a cleaning for myself before that, thursday the 18th at 11 would be ideal",
      confirm,
    ]
  answers: { who: me, provider: anyone }
  after: [Jordan Lee | Cleaning | 03-18 11:00]
