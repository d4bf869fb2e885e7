// Streamable HTTP with sessions, which is what the SDK serves by default.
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
	// #region sessions
	mux.Handle("/mcp", mcp.NewStreamableHTTPHandler(getServer, &mcp.StreamableHTTPOptions{
		// Without a timeout, a session that its client never deletes is kept for ever.
		SessionTimeout: 30 * time.Minute,
	}))
	// #endregion

	listener, err := net.Listen("tcp", "127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "3000"))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Listening on http://%s", listener.Addr())
	// No WriteTimeout: it would cut off streams and slow calls.
	httpServer := &http.Server{
		Handler:           refuseWebPages(mux),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	log.Fatal(httpServer.Serve(listener))
}

// The SDK checks Host, but not Origin, which a browser adds to a web page's requests.
func refuseWebPages(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Origin") != "" {
			http.Error(w, "Invalid Origin", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
