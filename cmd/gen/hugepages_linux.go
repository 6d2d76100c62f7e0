package main

import (
	"math"
	"runtime/debug"
	"strings"
	"syscall"
	"unsafe"
)

// useHugePages asks Linux to back so many further bytes of the heap with huge pages, which many systems
// do only on request. Otherwise a fifth of a large comparison goes on mapping memory, 4 KiB at a time.
func useHugePages(bytes int64) {
	if 2*bytes > math.MaxInt { // a 32-bit system has no addresses to spare
		return
	}
	size := int(bytes)
	// Go crashes if the system refuses it memory, even memory that it never touches. So try first.
	trial, err := syscall.Mmap(-1, 0, 2*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return
	}
	_ = syscall.Munmap(trial)
	// Go has no call for this, so allocate a block, advise on it, and free it. The advice stays with the
	// addresses, which Go then uses again.
	var block strings.Builder
	block.Grow(size) // make might clear the memory, which would touch every page
	block.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(block.String()), size), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
