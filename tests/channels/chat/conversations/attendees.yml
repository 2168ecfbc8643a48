- name: books the sender beside a mentioned relative (1)
  people: ["Sam Lee"]
  turns: ["Sam has soccer on wednesday so can i come in for a cleaning thursday at 1pm", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (2)
  people: ["Sam Lee"]
  turns: ["my husband is driving me, cleaning thursday at 1pm", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (3)
  people: ["Sam Lee"]
  turns: ["cleaning thursday at 1pm while Sam is at school", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (4)
  people: ["Sam Lee"]
  turns: ["Sam said I should get a cleaning. thursday at 1pm?", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (5)
  people: ["Sam Lee"]
  turns: ["i'd like a cleaning thursday at 1pm, Sam will wait in the lobby", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (6)
  people: ["Sam Lee"]
  turns: ["book my cleaning for thursday at 1pm, i'll have Sam with me", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (7)
  people: ["Sam Lee"]
  turns: ["Sam's school is closed friday so book me a cleaning thursday at 1pm", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (8)
  people: ["Sam Lee"]
  turns: ["can i get a cleaning thursday at 1pm after i drop Sam off", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books the sender beside a mentioned relative (9)
  people: ["Sam Lee"]
  turns: ["Sam loved his visit, can I get a cleaning too? thursday at 1pm", "confirm"]
  answers: { "who": "me" }
  after: ["Jordan Lee | Cleaning | 03-04 13:00"]
- name: books a relative who is the attendee (1)
  people: ["Sam Lee"]
  turns: ["can i bring Sam in for a cleaning thursday at 1pm", "confirm"]
  answers: { "who": "Sam" }
  after: ["Sam Lee | Cleaning | 03-04 13:00"]
- name: books a relative who is the attendee (2)
  people: ["Sam Lee"]
  turns: ["Sam is overdue, can I get a cleaning thursday at 1pm", "confirm"]
  answers: { "who": "Sam" }
  after: ["Sam Lee | Cleaning | 03-04 13:00"]
- name: books a relative who is the attendee (3)
  people: ["Sam Lee"]
  turns: ["I need a cleaning for Sam thursday at 1pm, my mom is driving", "confirm"]
  answers: { "who": "Sam" }
  after: ["Sam Lee | Cleaning | 03-04 13:00"]
- name: books a relative who is the attendee (4)
  people: ["Sam Lee"]
  turns: ["Sam cleaning thursday 1pm", "confirm"]
  answers: { "who": "Sam" }
  after: ["Sam Lee | Cleaning | 03-04 13:00"]
- name: cancels the sender's appointment when the driver is unavailable
  people: ["Sam Lee"]
  before: ["Jordan Lee | Cleaning | 03-04 13:00", "Sam Lee | Cleaning | 03-04 15:00"]
  turns: ["Sam cant drive me so cancel thursday", "confirm"]
  answers: { "which": "mine", "who": "me" }
  after: ["Sam Lee | Cleaning | 03-04 15:00"]
- name: reschedules with a symptom and a substitution
  people: ["Sam Lee"]
  before: ["Jordan Lee | Cleaning | 03-04 13:00"]
  turns: ["my tooth hurts, can i come tomorrow at 10 instead", "confirm"]
  answers: { "action": "move it" }
  after: ["Jordan Lee | Cleaning | 03-02 10:00"]
- name: reschedules to an earlier day after an indefinite request
  people: ["Sam Lee"]
  before: ["Jordan Lee | Cleaning | 03-04 13:00"]
  turns:
    [
      { "say": "can i get an earlier appointment" },
      { "say": "move it", "reply": "March 1\\b" },
      "10",
      "confirm",
    ]
  after: ["Jordan Lee | Cleaning | 03-01 10:00"]
- name: keeps the relative of a pending booking
  people: [Sam Lee]
  turns: ["cleaning for Sam thursday at 1pm", "Sam has soccer, can i do 3pm", confirm]
  transient: [Sam Lee | Cleaning | 03-04 13:00]
  after: [Sam Lee | Cleaning | 03-04 15:00]
