"""What every game stands on. Private: import these names from `cardrites`."""
