from croupier.cli import main

main(prog_name="croupier")
