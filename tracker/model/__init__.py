"""What every game shares: state, events, routes, dice and units."""
