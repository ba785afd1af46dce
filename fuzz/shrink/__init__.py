"""Make a failing input small. Passes only propose inputs: the gate alone accepts one."""
