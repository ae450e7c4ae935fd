"""Who is in each leaf? Its rule, size, rate and lift, on training and held-out rows."""
