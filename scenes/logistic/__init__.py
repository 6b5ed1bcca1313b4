"""What the lessons on logistic regression share. Their shared words are the topic "logistic"."""
