range: 0 0
accept_score: 0
grader_flags: first_error
