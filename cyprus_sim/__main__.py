"""`python -m cyprus_sim` is the `cyprus` command."""

from cyprus_sim._cli.main import main

if __name__ == "__main__":
    main()
