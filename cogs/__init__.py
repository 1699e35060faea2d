"""The Discord side: a folder for each feature, with its commands, its buttons and its words."""
