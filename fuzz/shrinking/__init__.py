"""Look for better inputs. Passes only offer them: the gate alone accepts one."""
