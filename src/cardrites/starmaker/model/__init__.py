"""The values: rules, actions, events, states and views."""
