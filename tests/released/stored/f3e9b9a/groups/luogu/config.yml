1.in:
  timeLimit: 2000
  memoryLimit: 524288
  score: 40
  subtaskId: 0
2.in:
  timeLimit: 2000
  memoryLimit: 524288
  score: 40
  subtaskId: 0
3.in:
  timeLimit: 2000
  memoryLimit: 524288
  score: 60
  subtaskId: 1
4.in:
  timeLimit: 2000
  memoryLimit: 524288
  score: 60
  subtaskId: 1
# duipai wrote: 14968c24 1.in
# duipai wrote: 310b5bd5 1.out
# duipai wrote: 701e611a 2.in
# duipai wrote: 2da20350 2.out
# duipai wrote: 7d7d9bda 3.in
# duipai wrote: e3b04bb3 3.out
# duipai wrote: 3838921d 4.in
# duipai wrote: e0349fdd 4.out
# duipai wrote: 01fc8399 checker.cpp
# duipai wrote: 3e9a7a7d config.yml
