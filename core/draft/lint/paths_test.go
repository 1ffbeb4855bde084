package lint

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/finding"
)

var shop = []string{
	"shop/cart.py", "shop/checkout/payment.py", "shop/checkout/__init__.py", "shop/__init__.py", "tests/unit/test_cart.py",
	"eu/tax.py", "us/tax.py", "lib/money.py", "node_modules/x/invoice.py",
}

func TestPathsThatAreRightOrCannotBeChecked(t *testing.T) {
	reports(t, changes(
		"`shop/cart.py` | Modify", "`./shop\\cart.py` | Delete", "`shop/new.py` | Add", "`top.py` | Add", "`lib/money.py` | Modify",
		"`src/a.py` | Add", "`src/` | Add (Directory)", "`shop/new.py` | Modify",
		"`shop/gifts/card.py` | Add", "`shop/gifts/__init__.py` | Add",
		"`shop/*.go` | Modify", "`~/.shoprc` | Modify", "`/etc/no-shop` | Modify", "`../other/a.py` | Modify", "`C:/shop/a.py` | Modify",
		"`docs/{id}/a.md` | Add", "`shop/either.py` | Add/Modify",
	), newRepo(t, shop...))
	reports(t, changes("`shop/gone.py` | Modify"), Options{})
}

func TestWrongPaths(t *testing.T) {
	options := newRepo(t, shop...)
	for _, c := range []struct{ path, change, rule, says, fix string }{
		{"shop/payment.py", "Modify", "missing-path", "did you mean", "shop/checkout/payment.py"},
		{"shop/checkout/paymnet.py", "Delete", "missing-path", "did you mean", "shop/checkout/payment.py"},
		{"shop/invoice.py", "Modify", "missing-path", "change the row to Add", ""},
		{"shop/art2.py", "Delete", "missing-path", "drop the row", ""},
		{"shop/cart.py/a.py", "Modify", "missing-path", "does not exist", ""},
		{"es/tax.py", "Modify", "missing-path", "did you mean `eu/tax.py`", ""},
		{"billing/__init__.py", "Modify", "missing-path", "correct the path", ""},
		{"src/shop/cart.py", "Modify", "placeholder-prefix", "`src/`", "shop/cart.py"},
		{"app/shop/new.py", "Add", "placeholder-prefix", "`app/`", "shop/new.py"},
		{"src/new.py", "Add", "placeholder-prefix", "use the real folder", ""},
		{"test/unit/test_new.py", "Add", "missing-parent", "no folder `test/unit/`", "tests/unit/test_new.py"},
		{"shop/chekout/cards/", "Add (Directory)", "missing-parent", "did you mean", "shop/checkout/cards/"},
		{"shop/gifts/card.py", "Add", "missing-parent", "Add (Directory)", ""},
	} {
		src := changes("`" + c.path + "` | " + c.change)
		found := check(t, src, options)
		if len(found) != 1 || found[0].Rule != c.rule || !strings.Contains(found[0].Text(), c.says) || found[0].Place.Of(src) != c.path {
			t.Errorf("%s: got %+v", c.path, found)
			continue
		}
		want := src
		if c.fix != "" {
			want = strings.Replace(src, c.path, c.fix, 1)
			reports(t, want, options)
		}
		if got := fixed(t, src, found[0]); got != want {
			t.Errorf("%s: fixed to\n%s", c.path, got)
		}
	}
}

func TestAMissingFolderIsReportedOnce(t *testing.T) {
	reports(t, changes("`gifts/a.py` | Add", "`gifts/b.py` | Add"), newRepo(t, shop...), "4 error missing-parent")
}

func TestTheWorkOnManyWrongPathsIsBounded(t *testing.T) {
	var rows []string
	for n := range finding.Max + 2 {
		rows = append(rows, fmt.Sprintf("`old%d/cart.py` | Modify", n))
	}
	found := check(t, changes(rows...), newRepo(t, shop...))
	if len(found) != maxPerRule+1 || found[maxSearches-1].Fix.Edits[""] == nil || found[maxSearches].Fix.Edits[""] != nil {
		t.Errorf("got %d findings, first %+v", len(found), found[:maxSearches+1])
	}
}
