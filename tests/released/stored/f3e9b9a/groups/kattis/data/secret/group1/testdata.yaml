on_reject: break
accept_score: 40
range: 0 40
grader_flags: min
