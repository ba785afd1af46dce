on_reject: break
accept_score: 60
range: 0 60
grader_flags: min
