package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

// A member is one file of an archive.
type member struct {
	name string
	mode fs.FileMode
	data []byte
}

// modified is the date of every member, so that the same source gives the same checksums.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// manual is the README, its pages, and the files that their examples read.
var manual = []string{"README.md", "docs", "rulesets", "testdata/examples"}

// gather reads files and folders, without Go source and what npm may have left there.
func gather(root fs.FS, paths ...string) ([]member, error) {
	var members []member
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules":
			return fs.SkipDir
		case entry.IsDir(), entry.Name() == "package-lock.json", path.Ext(name) == ".go", path.Ext(name) == ".vsix":
			return nil
		}
		data, err := fs.ReadFile(root, name)
		members = append(members, member{name, 0o644, data})
		return err
	}
	for _, top := range paths {
		if err := fs.WalkDir(root, top, visit); err != nil {
			return nil, err
		}
	}
	return members, nil
}

func tarball(folder string, members []member) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, m := range members {
		header := &tar.Header{
			Name: path.Join(folder, m.name), Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: modified,
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func zipFile(folder string, members []member) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		header := &zip.FileHeader{Name: path.Join(folder, m.name), Method: zip.Deflate, Modified: modified}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
