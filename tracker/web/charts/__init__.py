"""plotly figures, a module per area. Views import these modules only when they draw."""
