"""A compiler from a plain function of one table to vector code for many, one table in each lane.

It runs the function once on symbols, and writes an LLVM instruction for each operation. Both sides of an `if`
run, each under a mask of the lanes that take it, and a loop goes on while any lane does. This is the "single
program, multiple data" model of Pharr and Mark's ispc (2012). docs/architecture.md has a tour of the files.
"""
