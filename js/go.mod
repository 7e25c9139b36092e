module github.com/graze/graze/js

go 1.26.0

require github.com/graze/graze v0.0.0

require golang.org/x/sys v0.51.0 // indirect

replace github.com/graze/graze => ../

ignore ./node_modules
