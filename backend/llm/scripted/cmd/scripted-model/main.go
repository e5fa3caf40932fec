// Command scripted-model runs a scripted model for tests in another process.
// It prints its base URL, then serves until it is told to stop. The control
// routes are described at scripted.Server.EnableControl.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"transom/backend/llm/scripted"
)

func main() {
	key := flag.String("key", "", "refuse requests without this API key")
	window := flag.Int("window", 0, "refuse requests of more than this many tokens")
	flag.Parse()

	server, err := scripted.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	server.RequireKey(*key)
	server.SetWindow(*window)
	server.EnableControl()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Println(server.URL)
	<-ctx.Done()
}
