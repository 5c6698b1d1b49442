"""`review`: what each move of some hands cost, and how much of the result was luck."""
