// Package tools stands for your own tools. It knows nothing about any transport.
package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	apiURL    = strings.TrimRight(cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com"), "/")
	github    = &http.Client{Timeout: 10 * time.Second}
	validName = regexp.MustCompile(`^[\w-]{1,39}/[\w.-]{1,100}$`)
)

type repoName struct {
	Owner string `json:"owner" jsonschema:"The user or organisation"`
	Repo  string `json:"repo" jsonschema:"The repository, without its owner"`
}

type repoStats struct {
	FullName string `json:"fullName"`
	Stars    int    `json:"stars"`
	Forks    int    `json:"forks"`
	URL      string `json:"url"`
}

// Register adds the tools to a server.
func Register(server *mcp.Server) {
	mcp.AddTool(server, &mcp.Tool{
		Name:        "github_repo_stats",
		Description: "Stars and forks of one GitHub repository.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, getRepoStats)
}

// The SDK gives the text of a returned error to the caller, as a failed result.
func getRepoStats(ctx context.Context, _ *mcp.CallToolRequest, in repoName) (*mcp.CallToolResult, *repoStats, error) {
	name := in.Owner + "/" + in.Repo
	if !validName.MatchString(name) || in.Repo == "." || in.Repo == ".." {
		return nil, nil, errors.New("owner and repo must name a GitHub repository")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, apiURL+"/repos/"+name, nil)
	if err != nil {
		return nil, nil, errors.New("GITHUB_API_URL is not a URL")
	}
	response, err := github.Do(request)
	if err != nil {
		return nil, nil, errors.New("GitHub is unreachable from this server, or took too long")
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil, fmt.Errorf("GitHub answered %s for %s", response.Status, name)
	}
	var found struct {
		FullName string `json:"full_name"`
		Stars    int    `json:"stargazers_count"`
		Forks    int    `json:"forks_count"`
		URL      string `json:"html_url"`
	}
	if err := json.NewDecoder(response.Body).Decode(&found); err != nil || found.FullName == "" {
		return nil, nil, errors.New("the answer was not a GitHub repository: check GITHUB_API_URL")
	}
	stats := repoStats(found)
	return nil, &stats, nil
}
