problem_format_version: 2023-07-draft
name:
  en: groups
uuid: 9885c2c8-70a1-5e84-a356-cb1fb02d43ee
type:
- scoring
limits:
  time_limit: 2.0
  time_resolution: 1.0
  memory: 512
# duipai wrote: 14968c24 data/secret/group1/1.in
# duipai wrote: 310b5bd5 data/secret/group1/1.ans
# duipai wrote: 701e611a data/secret/group1/2.in
# duipai wrote: 2da20350 data/secret/group1/2.ans
# duipai wrote: 7d7d9bda data/secret/group2/3.in
# duipai wrote: e3b04bb3 data/secret/group2/3.ans
# duipai wrote: 3838921d data/secret/group2/4.in
# duipai wrote: e0349fdd data/secret/group2/4.ans
# duipai wrote: 14968c24 data/sample/1.in
# duipai wrote: 310b5bd5 data/sample/1.ans
# duipai wrote: adc3c057 data/secret/testdata.yaml
# duipai wrote: 2f4db6ff data/secret/group1/testdata.yaml
# duipai wrote: a66c9664 data/secret/group2/testdata.yaml
# duipai wrote: b3529704 data/sample/testdata.yaml
# duipai wrote: 57b337be data/testdata.yaml
# duipai wrote: 90fa993e input_validators/valid/valid.py
# duipai wrote: f0ec60a0 submissions/accepted/ref.py
# duipai wrote: b5868a73 submissions/partially_accepted/small.py
# duipai wrote: 5bba2b31 statement/problem.en.md
# duipai wrote: 82905268 problem.yaml
