"""What can be done about a ruling once it is made."""
