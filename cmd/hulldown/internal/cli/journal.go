package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/interpreter"
)

// Upgraded files refer to one another, so half an upgrade would be worse than none, and could not be told from
// files that meant something else. So all their new contents first go into one journal. The files are then
// replaced one by one, and the journal is removed. An upgrade that finds a journal finishes its work.

const journalName = ".hulldown-upgrade"

// A journalEntry is a file to be written.
type journalEntry struct {
	Path   string `json:"path"` // from the journal's folder
	Before []byte `json:"before"`
	After  []byte `json:"after"`
}

// writeTogether writes files so that an interruption loses nothing.
func writeTogether(files []interpreter.UpgradedFile) error {
	if len(files) == 0 {
		return nil
	}
	for _, file := range files {
		if info, err := os.Stat(file.Path); err == nil && info.Mode().Perm()&0o222 == 0 {
			return fmt.Errorf("cannot write %s: it is read-only, so nothing was upgraded", file.Path)
		}
	}
	journal, err := writeJournal(files)
	if err != nil {
		return err
	}
	return finishWriting(journal)
}

// writeJournal puts the journal beside a file that exists already, where the next upgrade of that file will look.
func writeJournal(files []interpreter.UpgradedFile) (string, error) {
	first := slices.IndexFunc(files, func(file interpreter.UpgradedFile) bool { return file.Before != nil })
	folder := disk.RealPath(filepath.Dir(files[max(first, 0)].Path))
	var entries []journalEntry
	for _, file := range files {
		absolute, err := filepath.Abs(file.Path)
		if err != nil {
			return "", err
		}
		path, err := filepath.Rel(folder, absolute)
		if err != nil { // it is on another drive
			path = absolute
		}
		entries = append(entries, journalEntry{path, file.Before, file.After})
	}
	data, err := json.Marshal(entries)
	if err != nil {
		return "", err
	}
	journal := filepath.Join(folder, journalName)
	return journal, writeFile(journal, data)
}

// journalsBeside finds the journals in the folders of some files.
func journalsBeside(paths []string) []string {
	var folders, journals []string
	for _, path := range paths {
		folders = append(folders, disk.RealPath(filepath.Dir(path)))
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		journal := filepath.Join(folder, journalName)
		if _, err := os.Stat(journal); err == nil {
			journals = append(journals, journal)
		}
	}
	return journals
}

// finishWriting writes whatever files of a journal are still as they were, and removes it.
func finishWriting(journal string) error {
	data, err := os.ReadFile(journal)
	if err != nil {
		return fileError("read", journal, err)
	}
	var entries []journalEntry
	if len(data) > 0 { // an empty one was interrupted before any file was touched
		if err := json.Unmarshal(data, &entries); err != nil {
			return fileError("read", journal, err)
		}
	}
	for _, entry := range entries {
		if err := entry.write(filepath.Dir(journal)); err != nil {
			hint := "The upgrade is not finished. Put that right and run it again: " + journal + " holds the rest."
			return hinted(err.Error(), hint)
		}
	}
	return fileError("remove", journal, os.Remove(journal))
}

func (entry journalEntry) write(folder string) error {
	path := entry.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if !disk.IsRules(path) && (!disk.IsScenario(path) || len(entry.Before) == 0) {
		return fmt.Errorf("%s is no file that an upgrade writes", path)
	}
	now, err := os.ReadFile(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fileError("read", path, err)
	case bytes.Equal(now, entry.After):
		return nil
	case !bytes.Equal(now, entry.Before):
		return fmt.Errorf("%s has changed since the upgrade began", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fileError("write", path, err)
	}
	return writeFile(path, entry.After)
}
