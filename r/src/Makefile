# CMake builds the library and the glue as one module. tools/core links to the library's sources,
# and `R CMD build` copies them in. SEPSET_R_MODULE names a module that is already built.
MODULE = sepset$(SHLIB_EXT)

all:
	@if [ -n "$$SEPSET_R_MODULE" ]; then \
	  cp "$$SEPSET_R_MODULE" $(MODULE); \
	else \
	  CXX="$(CXX20)" sh ../tools/build-module.sh $(MODULE); \
	fi

clean:
	rm -f sepset.so sepset.dll
