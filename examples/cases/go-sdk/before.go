package main

import (
	"cmp"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"example.com/repostats/tools"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	// In Go, one Server can serve any number of clients at once.
	server := mcp.NewServer(&mcp.Implementation{Name: "repo-stats", Version: "1.0.0"}, nil)
	tools.Register(server)
	getServer := func(*http.Request) *mcp.Server { return server }

	mux := http.NewServeMux()
	mux.Handle("/sse", mcp.NewSSEHandler(getServer, nil))

	listener, err := net.Listen("tcp", "127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "3000"))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Listening on http://%s", listener.Addr())
	// No WriteTimeout: it would cut off streams and slow calls.
	httpServer := &http.Server{
		Handler:           mux,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	log.Fatal(httpServer.Serve(listener))
}
