"""The mathematics of the course: VC dimension, regularisation and kernels.

Rows are points. Labels are ±1, and sign(v) is +1 for v > 0 and −1 otherwise. Logarithms are
natural. The training error is E_tr(w) = ‖Zw − y‖²/N, and a regulariser enters as
E_tr(w) + (λ/N)·Ω(w), with every weight penalised. Input outside a function's domain raises
ValueError, and no function changes its arguments.
"""
