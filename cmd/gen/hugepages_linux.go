package main

import (
	"runtime/debug"
	"strings"
	"syscall"
	"unsafe"
)

// useHugePages asks Linux to back the next size bytes of the heap with huge pages, which many systems
// do only on request. Otherwise a fifth of a large comparison goes on mapping memory, 4 KiB at a time.
func useHugePages(size int) {
	// Go would crash on a machine that cannot promise so much, although none of it is touched here.
	trial, err := syscall.Mmap(-1, 0, 2*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return
	}
	_ = syscall.Munmap(trial)
	// Go has no call for this. But the advice stays with the addresses, which Go uses again once they are free.
	var block strings.Builder
	block.Grow(size) // unlike make, this never clears, and so touches, the memory
	block.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(block.String()), size), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
