// Multiplication of mypyc's integers that passes an error on.
//
// CPython checks for signals while it multiplies large integers, and fails if a handler raises.
// mypyc's own multiplication takes any failure for a lack of memory, and aborts the process.

#include <Python.h>
#include "CPy.h"

static CPy_NOINLINE CPyTagged multiply_objects(CPyTagged left, CPyTagged right) {
    PyObject *first = CPyTagged_AsObject(left);
    PyObject *second = CPyTagged_AsObject(right);
    PyObject *product = PyNumber_Multiply(first, second);
    Py_DECREF(first);
    Py_DECREF(second);
    return product == NULL ? CPY_INT_TAG : CPyTagged_StealFromObject(product);
}

static inline CPyTagged multiply_or_fail(CPyTagged left, CPyTagged right) {
    if (CPyTagged_CheckShort(left | right) && !CPyTagged_IsMultiplyOverflow(left, right)) {
        return left * CPyTagged_ShortAsSsize_t(right);
    }
    return multiply_objects(left, right);
}
