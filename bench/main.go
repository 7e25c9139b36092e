// Command bench races graze against Embree and other peers. Start it
// through the script "run", which builds their harnesses.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/graze/graze/internal/bvh"
)

// options say what to measure.
type options struct {
	sources        []source
	peers, queries []string
	paths          []bvh.Path
	rounds         int
	trials         bool
	// harnesses is the folder of the peers' programs.
	harnesses string
}

var (
	allPeers   = []string{embree, nanoflann, fcl, cgal, osg, itself}
	allQueries = []string{
		"nearest", "cast", "cast-aimed", "pick-front", "pick-front-aimed", "pick-nearest", "pick-all",
		"capsule-nearest", "capsule-closest", "mesh-turned", "mesh-raised", "mesh-nudged", "build", "build-2-cores", "batch-2-cores",
	}
)

var (
	sceneFlag    = flag.String("scene", "", "only these `scenes`, such as strokes-1m, with commas between; or a file")
	peerFlag     = flag.String("peer", "", "only these `peers`: "+strings.Join(allPeers, ","))
	queryFlag    = flag.String("query", "", "only these `queries`: "+strings.Join(allQueries, ","))
	pathFlag     = flag.String("path", "", "only these `paths`: avx2,neon,portable")
	roundsFlag   = flag.Int("rounds", 5, "how many times each side is timed")
	trialsFlag   = flag.Bool("trials", true, "try each peer's settings on each scene; if false, use the first")
	corpusFlag   = flag.String("corpus", "", "a `folder` with a manifest.tsv (default shared/corpus beside the repository)")
	jsonFlag     = flag.Bool("json", false, "print one JSON object per row")
	markdownFlag = flag.Bool("markdown", false, "print the table as Markdown")
	svgFlag      = flag.String("svg", "", "also write a chart of the ratios to Embree to this `file`")
	fromFlag     = flag.String("from", "", "measure nothing, and report the rows in this `file` from --json")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	write := writeTable
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flag.Arg(0))
	case *jsonFlag && *markdownFlag:
		return errors.New("choose one of --json and --markdown")
	case *jsonFlag:
		write = writeJSON
	case *markdownFlag:
		write = writeMarkdown
	}
	rows, err := results()
	// What was measured before a failure is still worth printing.
	if len(rows) > 0 {
		err = errors.Join(err, write(os.Stdout, rows))
	}
	if err != nil || *svgFlag == "" {
		return err
	}
	svg, err := chart(rows)
	if err != nil {
		return err
	}
	return os.WriteFile(*svgFlag, svg, 0o666)
}

func results() (rows []row, err error) {
	if *fromFlag != "" {
		return readJSON(*fromFlag)
	}
	o, err := readOptions()
	if err != nil {
		return nil, err
	}
	o.peers = slices.DeleteFunc(o.peers, func(peer string) bool {
		why := o.unavailable(peer)
		if why != "" {
			log.Printf("skipping %s: %s", peer, why)
		}
		return why != ""
	})
	runtime.GOMAXPROCS(1)
	for _, source := range o.sources {
		m := match{options: o}
		m.scene, err = source.load()
		if err != nil {
			return rows, err
		}
		if err := m.play(); err != nil {
			return rows, fmt.Errorf("%s: %w", source.name, err)
		}
		rows = append(rows, m.rows...)
	}
	return rows, nil
}

// unavailable returns why a peer cannot be raced, or "".
func (o options) unavailable(peer string) string {
	if peer == itself {
		if runtime.NumCPU() < 2 {
			return "there is only one core"
		}
	} else if _, err := os.Stat(filepath.Join(o.harnesses, peer)); err != nil {
		return "its headers or a C++ compiler were not found, or its harness did not compile; bench/README.md says how to install it"
	}
	return ""
}

func readOptions() (o options, err error) {
	if *roundsFlag < 1 {
		return o, errors.New("--rounds must be at least 1")
	}
	program, err := os.Executable()
	if err != nil {
		return o, err
	}
	o = options{rounds: *roundsFlag, trials: *trialsFlag, harnesses: filepath.Dir(program)}
	same := func(name string) string { return name }
	var errs [4]error
	o.peers, errs[0] = choose("peer", *peerFlag, allPeers, same)
	o.queries, errs[1] = choose("query", *queryFlag, allQueries, same)
	o.paths, errs[2] = choose("path", *pathFlag, bvh.Paths(), func(p bvh.Path) string { return string(p) })
	o.sources, errs[3] = chooseSources(filepath.Join(o.harnesses, "..", "..", "..", "shared", "corpus"))
	return o, errors.Join(errs[:]...)
}

func chooseSources(corpus string) ([]source, error) {
	if file, err := os.Stat(*sceneFlag); err == nil && !file.IsDir() {
		return []source{fileSource(*sceneFlag)}, nil
	}
	if *corpusFlag != "" {
		corpus = *corpusFlag
	}
	files, err := corpusSources(corpus)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 && *corpusFlag != "" {
		return nil, fmt.Errorf("--corpus: %s has no manifest.tsv that lists a large file", corpus)
	}
	return choose("scene", *sceneFlag, append(files, generatedSources()...), func(s source) string { return s.name })
}

// choose returns the items that a flag's list names, or all of them for an empty list.
func choose[T any](flagName, list string, all []T, name func(T) string) (chosen []T, err error) {
	if list == "" {
		return slices.Clone(all), nil
	}
	var names []string
	for _, item := range all {
		names = append(names, name(item))
	}
	for wanted := range strings.SplitSeq(list, ",") {
		i := slices.Index(names, wanted)
		if i < 0 {
			return nil, fmt.Errorf("--%s: %q is not one of %s", flagName, wanted, strings.Join(names, ", "))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
