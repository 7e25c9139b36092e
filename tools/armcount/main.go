// Armcount counts the arm64 instructions that a query takes on the NEON path and
// on the portable one. It stands in for a timing where no Arm processor is at
// hand, and needs qemu-aarch64.
package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	root := flag.String("root", "..", "the module's folder")
	flag.Parse()
	log.SetFlags(0)
	if err := count(*root); err != nil {
		log.Fatal(err)
	}
}

func count(root string) error {
	folder, err := os.MkdirTemp("", "armcount")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "graze.test")
	build := exec.Command("go", "test", "-C", root, "-c", "-o", program, ".")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=linux", "GOARCH=arm64"), os.Stderr
	if err := build.Run(); err != nil {
		return err
	}

	// The log has the instructions of each block once, and then a line each time that it runs.
	var labels bytes.Buffer
	run := exec.Command("qemu-aarch64", "-d", "in_asm,exec,nochain", program, "-test.run=^$", "-test.bench=MarkedQueries", "-test.benchtime=1x", "-test.cpu=1")
	run.Env, run.Stdout = append(os.Environ(), "GOGC=off", "GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"), &labels
	trace, err := run.StderrPipe()
	if err != nil {
		return err
	}
	if err := run.Start(); err != nil {
		return err
	}
	totals := betweenMarks(bufio.NewScanner(trace))
	if err := run.Wait(); err != nil {
		return err
	}

	fmt.Printf("%-26s %8s %9s %6s\n", "instructions a query", "NEON", "portable", "ratio")
	for line := range strings.Lines(labels.String()) {
		var name string
		var queries float64
		if _, err := fmt.Sscanf(line, "marked %s %g", &name, &queries); err == nil && len(totals) >= 2 {
			fmt.Printf("%-26s %8.0f %9.0f %6.2f\n", name, totals[0]/queries, totals[1]/queries, totals[0]/totals[1])
			totals = totals[2:]
		}
	}
	return nil
}

// betweenMarks returns the instructions run between each pair of calls of the benchmark's marker.
func betweenMarks(trace *bufio.Scanner) (totals []float64) {
	sizes, block, counting := map[string]float64{}, "", false
	for trace.Scan() {
		switch line := trace.Text(); {
		case strings.HasPrefix(line, "IN:"):
			block = ""
		case strings.HasPrefix(line, "0x"):
			if block == "" {
				address, _, _ := strings.Cut(line, ":")
				block = strings.TrimLeft(address, "0x")
				sizes[block] = 0
			}
			sizes[block]++
		case strings.HasSuffix(line, ".instructionMarker"):
			counting = !counting
			if counting {
				totals = append(totals, 0)
			}
		case counting && strings.HasPrefix(line, "Trace"):
			totals[len(totals)-1] += sizes[strings.TrimLeft(strings.Split(line, "/")[1], "0")]
		}
	}
	return totals
}
