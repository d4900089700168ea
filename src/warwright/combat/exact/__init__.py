"""The exact interpreter: a fight as a Markov chain over wounds left and lasting flags."""
