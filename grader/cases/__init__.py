"""Cases: inputs drawn once, stored as data with the answers and the checks."""
