module github.com/graze/graze/bench

go 1.26.0

require (
	github.com/graze/graze v0.0.0
	golang.org/x/sys v0.51.0
)

require (
	github.com/go-json-experiment/json v1.27.2 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/graze/graze => ../
