"""What every feature uses: requests, replies, buttons, and the words for cards and results."""
