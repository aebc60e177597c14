"""The set-ups of Hirabayashi, Komiya and Asahara: which sentences around 問題 state the problem."""
