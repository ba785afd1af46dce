"""Run programs within limits. `Runners` picks the way that suits each one."""
