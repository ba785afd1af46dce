output_validator_flags: case_sensitive float_absolute_tolerance 1e-06 float_relative_tolerance
  1e-06
on_reject: continue
range: 0 100
grader_flags: ignore_sample
