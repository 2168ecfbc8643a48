# Answers to the policy's questions, and corrections between requests.
- name: answers new or reschedule with new one
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - { say: friday at 2, reply: reschedule it, hasPreview: false }
    - blorp
    - new one
    - cleaning
    - confirm
  after: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Cleaning | 03-05 14:00]
- name: adds a time to the answer
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns: [cleaning friday, "move it, 3pm", confirm]
  after: [Jordan Lee | Cleaning | 03-05 15:00]
- name: selects an appointment by position and keeps the target
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-04 14:00]
  turns: [move my appointment to friday at 9, the second, confirm]
  after: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-05 09:00]
- name: selects an appointment by its day without changing the target
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-04 14:00]
  turns: [move my appointment to friday at 9, tuesday, confirm]
  after: [Jordan Lee | Cleaning | 03-05 09:00, Jordan Lee | Filling | 03-04 14:00]
- name: switches a cancellation to the other appointment
  before: [Jordan Lee | Cleaning | 03-02 10:00, Jordan Lee | Filling | 03-04 14:00]
  turns: [cancel my cleaning, "no, the other one", confirm]
  transient: [Jordan Lee | Cleaning | 03-02 10:00]
  after: [Jordan Lee | Cleaning | 03-02 10:00]
- name: accepts the offered appointment after a mismatch
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns: [cancel my filling, "yes", confirm]
  after: []
- name: asks for the last name of a new person
  turns:
    - { say: checkup friday at 10 for my daughter Ava, reply: full name, hasPreview: false }
    - lopez
    - confirm
  after: [Ava Lopez | Check-up | 03-05 10:00]
- name: adds someone new by the button
  people: [Emma Lee]
  turns: [filling friday at 10 for my son, Someone new, noah, Noah Lee, confirm]
  after: [Noah Lee | Filling | 03-05 10:00]
- name: keeps a question through a side question
  people: [Emma Lee]
  turns:
    - filling friday at 10 for my daughter
    - { say: "how much is it?", reply: "210" }
    - { say: "where do i park?", reply: park }
    - Emma Lee
    - confirm
  after: [Emma Lee | Filling | 03-05 10:00]
- name: leaves a question for a different request
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns: [book a filling friday at 10 with dr patel, cancel my cleaning, confirm]
  after: []
- name: asks what cancel it means during a reschedule
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns: [i need to reschedule, just cancel it, confirm]
  answers: { action: cancel it }
  after: []
- name: corrects a booking to a reschedule
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns: [book a cleaning friday, "oh no i meant to reschedule", "2", confirm]
  after: [Jordan Lee | Cleaning | 03-05 14:00]
- name: offers the nearest times to one that is taken
  turns:
    - { say: cleaning friday at 6pm, reply: nearest, hasPreview: false }
    - the last one
    - confirm
  after: [Jordan Lee | Cleaning | 03-05 16:00]
- name: selects an offered day by position
  turns: [i need a cleaning, the second one, "10", confirm]
  after: [Jordan Lee | Cleaning | 03-02 10:00]
- name: selects a date after a weekday conflict by its weekday
  turns: [checkup thursday march 12 at 2pm, friday, confirm]
  after: [Jordan Lee | Check-up | 03-12 14:00]
- name: asks which after a booking when the request has no anaphor
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns:
    - book a filling friday at 2
    - confirm
    - { say: cancel my appointment, reply: which, hasPreview: false }
    - the cleaning
    - confirm
  after: [Jordan Lee | Filling | 03-05 14:00]
- name: withdraws a preview while asking who it is for
  people: [Emma Lee]
  turns:
    - cleaning friday at 10
    - { say: its for my daughter, reply: who, hasPreview: false }
    - the first
    - confirm
  transient: [Jordan Lee | Cleaning | 03-05 10:00]
  after: [Emma Lee | Cleaning | 03-05 10:00]
- name: does not give a relative the customer's own request
  people: [Emma Lee]
  turns: [book emma a cleaning friday at 10, i need a filling thursday at 9, me, confirm]
  transient: [Emma Lee | Cleaning | 03-05 10:00]
  after: [Jordan Lee | Filling | 03-04 09:00]
- name: cancels both appointments in turn
  people: [Emma Lee]
  before: [Jordan Lee | Cleaning | 03-02 10:00, Emma Lee | Filling | 03-04 14:00]
  turns: [cancel both appointments, confirm, confirm]
  after: []
- name: keeps an appointment that is named by its day
  before: [Jordan Lee | Cleaning | 03-02 10:00]
  turns: [move my cleaning to friday at 2, { say: no keep tuesday, hasPreview: false }]
  transient: [Jordan Lee | Cleaning | 03-05 14:00]
  after: [Jordan Lee | Cleaning | 03-02 10:00]
- name: replaces a booking that was made for the wrong person
  people: [Emma Lee]
  turns:
    [cleaning friday at 10, confirm, oops that was supposed to be for emma, "yes", confirm, confirm]
  transient: [Jordan Lee | Cleaning | 03-05 10:00]
  after: [Emma Lee | Cleaning | 03-05 10:00]
- name: resolves a weekday near the date that is shown
  turns: [cleaning march 16, none of those work, march 17, how about thursday, "11", confirm]
  after: [Jordan Lee | Cleaning | 03-18 11:00]
- name: does not book a relative who is collected
  people: [Sam Lee]
  turns: ["can i get a cleaning thursday at 1pm, have to pick up Sam afterwards", confirm]
  after: [Jordan Lee | Cleaning | 03-04 13:00]
- name: does not book a relative who made a recommendation
  people: [Sam Lee]
  turns: ["Sam recommended you. checkup thursday at 1pm please", confirm]
  after: [Jordan Lee | Check-up | 03-04 13:00]
- name: asks who attends when a relative competes with the sender
  people: [Sam Lee]
  turns:
    - {
        say: "Sam starts school soon so put me down for a filling thursday at 1pm",
        reply: "Who is it for",
      }
    - me
    - confirm
  after: [Jordan Lee | Filling | 03-04 13:00]
- name: books a relative who is the antecedent of a pronoun
  people: [Sam Lee]
  turns: ["Sam lost a tooth so i need a checkup for him thursday at 1pm", confirm]
  after: [Sam Lee | Check-up | 03-04 13:00]
- name: withdraws a cancellation preview while asking about a reschedule
  before: [Jordan Lee | Filling | 03-03 09:00]
  turns:
    - cancel my filling
    - { say: "move it to the 10th at 9 zxqv", hasPreview: false }
    - Go on
    - confirm
  transient: [Jordan Lee | Filling | 03-03 09:00]
  after: [Jordan Lee | Filling | 03-10 09:00]
- name: reschedules on try changing it
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns: ["try changing it to friday at 2pm", confirm]
  after: [Jordan Lee | Cleaning | 03-05 14:00]
- name: offers no later day when no earlier slot is free
  before: [Jordan Lee | Cleaning | 03-01 09:00]
  turns: [{ say: "reschedule to an earlier appointment", reply: "Nothing is free before" }]
  after: [Jordan Lee | Cleaning | 03-01 09:00]
- name: quotes no masked name in a calendar question
  turns:
    - { say: "monday the 22nd a cleaning tuesday the 23rd", reply: "22nd … tuesday the 23rd" }
  after: []
- name: asks before cancelling in answer to reschedule or book
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns:
    - { say: "friday at 2", reply: "or book a new" }
    - { say: "cancel it", reply: "or leave it as it is", hasPreview: false }
    - cancel it
    - confirm
  after: []
- name: asks which candidate cancel it denotes
  before: [Jordan Lee | Cleaning | 03-03 09:00, Jordan Lee | Filling | 03-04 09:00]
  turns:
    - { say: "friday at 2", reply: "or book a new" }
    - { say: "cancel it", reply: "Which appointment", hasPreview: false }
    - the filling
    - confirm
  after: [Jordan Lee | Cleaning | 03-03 09:00]
- name: retains an hour typed before the answer to a question
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns: ["the 9th", "11 again", "move it", confirm]
  after: [Jordan Lee | Cleaning | 03-09 11:00]
- name: retains a date and a time typed before the answer to a question
  people: [Emma Lee, Noah Lee]
  turns: ["a cleaning for my kid", "thursday", "10", "Emma", confirm]
  after: [Emma Lee | Cleaning | 03-04 10:00]
- name: books after a reported cancellation
  turns: ["I had to cancel so how about Tuesday at 10 for a cleaning", confirm]
  after: [Jordan Lee | Cleaning | 03-02 10:00]
- name: retains an appointment when another event was cancelled
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns: ["our work trip has been canceled so can I get a filling friday at 10", confirm]
  after: [Jordan Lee | Cleaning | 03-03 09:00, Jordan Lee | Filling | 03-05 10:00]
- name: cancels because another event was cancelled
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns: ["my sitter cancelled so please cancel my cleaning", confirm]
  after: []
- name: reschedules for a different day on a cancellation preview
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns: ["cancel my cleaning", "don't cancel, just need a different day", "friday at 2", confirm]
  transient: [Jordan Lee | Cleaning | 03-03 09:00]
  after: [Jordan Lee | Cleaning | 03-05 14:00]
- name: retains an appointment when a different day is negated too
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns: [{ say: "don't cancel, I don't need a different day", reply: "nothing has changed" }]
  after: [Jordan Lee | Cleaning | 03-03 09:00]
- name: shares the person and the provider after both
  people: [Emma Lee]
  turns:
    - a checkup tuesday at 9 and a cleaning friday at 10, both for Emma with Dr. Chen
    - confirm
    - confirm
  after:
    [Emma Lee | Check-up | 03-02 09:00 | Dr. Chen, Emma Lee | Cleaning | 03-05 10:00 | Dr. Chen]
- name: ignores an exclamation
  turns: ["blargh, need a cleaning friday at 10", confirm]
  after: [Jordan Lee | Cleaning | 03-05 10:00]
- name: retains an appointment on the day of a cancelled event
  before: [Jordan Lee | Filling | 03-05 09:00]
  turns: ["my flight on friday got cancelled, can I get a cleaning tomorrow at 11", confirm]
  after: [Jordan Lee | Filling | 03-05 09:00, Jordan Lee | Cleaning | 03-02 11:00]
- name: accepts the only offered appointment on move it
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns:
    - { say: "move my filling to friday at 2", reply: "no appointment like that" }
    - move it
    - confirm
  after: [Jordan Lee | Cleaning | 03-05 14:00]
- name: does not share a day that is outside the modifier of both
  turns:
    - say: a checkup at 9 and a cleaning friday at 10, both with Dr. Chen
      reply: What day
      hasPreview: false
  after: []
- name: does not reschedule to the day of a cancelled event
  before: [Jordan Lee | Cleaning | 03-03 09:00]
  turns:
    - say: the flight tomorrow got cancelled so my cleaning can stay
      reply: What would you like to do
      hasPreview: false
  after: [Jordan Lee | Cleaning | 03-03 09:00]
