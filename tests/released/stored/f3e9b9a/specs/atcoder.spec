N M
A_1 A_2 \ldots A_N
S

- $1 \leq M \leq N \leq 2 \times 10^5$
- $0 \le A_i < 2^{30}$ $(1 \le i \le N)$
- $S$ is a string of length $M$ consisting of lowercase English letters.
- All input values are integers.
