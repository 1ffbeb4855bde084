package validate_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"redline/core/testgen/python/pythontest"
	"redline/core/testgen/validate"
)

func run(t *testing.T, code string, limit time.Duration) (validate.Report, error) {
	checker := validate.Checker{Python: pythontest.Find(t), Design: plan(t)}
	report := check(t, checker, source(code))
	return report, checker.Run(t.Context(), &report, limit)
}

const weakAndStrong = `import asyncio, pytest
from shop.cart import Cart, CartError, LIMIT, fetch, total
def test_not_none(): assert total([]) is not None
def test_smoke(): total([])
def test_stub(): assert True
def test_equal(): assert total([]) == 0
def test_none(): assert total([]) is None
def test_true(): assert total([1])
def test_false(): assert not total([])
def test_unequal(): assert total([]) != LIMIT
def test_async(): assert asyncio.run(fetch()) is not None
def test_raises():
    with pytest.raises(Exception): len(total(None))
def test_error(): assert issubclass(CartError, ValueError) and total([]) == 0
@pytest.mark.parametrize("n", [0, 1])
def test_one_case_checks(n): assert n or total([]) == 0
class TestCart:
    def test_type(self): assert isinstance(Cart(1), Cart)
    def test_size(self): assert Cart().size() == 0
`

func TestRunReportsWhatPassesOnHollowCode(t *testing.T) {
	write(t, nil)
	report, err := run(t, weakAndStrong, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, report, "passes-hollow test_not_none", "no-check test_smoke", "passes-hollow test_smoke", "always-true test_stub",
		"passes-hollow test_async", "passes-hollow TestCart::test_type")
	if report.StubCount != 5 || report.RealCount != 9 {
		t.Errorf("%d stubs and %d real", report.StubCount, report.RealCount)
	}
}

func TestRunReplacesOnlyTheDesignsModulesAndWritesNothing(t *testing.T) {
	code := imports + "from shop.rates import VAT\ndef test_a(prices): assert total(prices) is not VAT\n"
	write(t, map[string]string{
		"test_cart.py": code, "conftest.py": "import pytest\n@pytest.fixture\ndef prices(): return [1]\n",
		"shop/__init__.py": "", "shop/cart.py": "raise SystemExit", "shop/rates.py": "VAT = 20",
	})
	report, err := run(t, code, time.Minute)
	expect(t, report, "passes-hollow test_a")
	if entries, _ := os.ReadDir("."); err != nil || len(entries) != 3 {
		t.Error(entries, err)
	}
}

func TestRunSaysWhyItCannot(t *testing.T) {
	write(t, nil)
	for _, c := range []struct {
		code, want string
		limit      time.Duration
	}{
		{"import time\ntime.sleep(60)\n", "raise --timeout", 200 * time.Millisecond},
		{"", "needs a time limit", 0},
		{"import no_such_module\n", "No module named 'no_such_module'", time.Minute},
		{"import os\nos._exit(3)\n", "could not run pytest", time.Minute},
	} {
		if _, err := run(t, c.code, c.limit); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if err := (validate.Checker{}).Run(t.Context(), &validate.Report{}, time.Minute); err == nil || !strings.Contains(err.Error(), "--lld") {
		t.Error(err)
	}
}
