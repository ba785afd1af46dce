"""The Hypothesis strategy for any puzzle of rules.

It draws two numbers, and knows nothing of the table. `HypothesisStates` takes the first modulo the
number of distances, and the second modulo the number of states at that distance.
"""

from hypothesis import strategies as st

picks = st.builds("{} {}".format, st.integers(0, 2**16), st.integers(0, 2**24))
