// Transom is the command line. It links no WebKit, so it starts quickly and needs no display.
package main

import (
	"os"

	"transom/app/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
