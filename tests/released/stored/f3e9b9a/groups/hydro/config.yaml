type: default
time: 2000ms
memory: 512m
checker_type: testlib
checker: checker.cpp
subtasks:
- id: 1
  score: 40
  type: min
  cases:
  - input: 1.in
    output: 1.out
  - input: 2.in
    output: 2.out
- id: 2
  score: 60
  type: min
  cases:
  - input: 3.in
    output: 3.out
  - input: 4.in
    output: 4.out
# duipai wrote: 14968c24 1.in
# duipai wrote: 310b5bd5 1.out
# duipai wrote: 701e611a 2.in
# duipai wrote: 2da20350 2.out
# duipai wrote: 7d7d9bda 3.in
# duipai wrote: e3b04bb3 3.out
# duipai wrote: 3838921d 4.in
# duipai wrote: e0349fdd 4.out
# duipai wrote: 01fc8399 checker.cpp
# duipai wrote: 9dd30bc9 config.yaml
