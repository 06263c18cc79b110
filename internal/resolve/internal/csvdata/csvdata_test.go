package csvdata

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

var saved = map[string]string{
	"plain":                "0,1.5\n0.25,-2\n1,3e2\n",
	"no final newline":     "0,1.5\n0.25,-2\n1,3e2",
	"headings":             "x,y\n0,1.5\n0.25,-2\n1,3e2\n",
	"BOM and CRLF":         "\ufeff0,1.5\r\n0.25,-2\r\n1,3E+02\r\n",
	"CR":                   "x,y\r0,1.5\r0.25,-2\r1,300\r",
	"title":                "2026 results; run 3\nx,y\n0,1.5\n0.25,-2\n1,300\n",
	"padded title":         "Results,\n,\nx,y\n0,1.5\n0.25,-2\n1,300\n,\n,\n",
	"title with a comma":   "Results, final\n\nx,y\n0,1.5\n0.25,-2\n1,300\n",
	"title with a date":    "Exported,2026-01-02\nx,y\n0,1.5\n0.25,-2\n1,300\n",
	"title, no headings":   "Results\n0,1.5\n0.25,-2\n1,300\n",
	"empty rows":           "\n\n0,1.5\n\n , \n0.25,-2\n1,300\n\n",
	"empty columns":        ",x,y,\n,0,1.5,\n,0.25,-2,\n,1,300,\n",
	"semicolons":           "x;y\n0;1,5\n0,25;-2\n1;300\n",
	"semicolons and dots":  "sep=;\n0;1.5\n0.25;-2\n1;300\n",
	"tabs":                 "x\ty\n0\t1,5\n0,25\t−2\n1\t300\n",
	"quoted":               "\"x\",\"y,\nin m\"\n\"0\",\"1,5\"\n\"0,25\",\"-2\"\n\"1\",\"300\"\n",
	"spaces":               " 0 , 1.5\n.25,\u00a0-2 \n+1, 300.\n",
	"numpy.savetxt":        "# x y\n0.0e+00 1.5e+00\n2.5e-01   -2.0e+00\n# 1 more\n1.0e+00 3.0e+02\n",
	"Latin-1 in a heading": "x,\xb5m\n0,1.5\n0.25,-2\n1,300\n",
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, text := range saved {
		files := map[string]string{name: text}
		if name == "tabs" {
			files["UTF-16"], _ = utf16.String(text)
		}
		for name, text := range files {
			table, err := parse(text)
			if err != nil {
				t.Errorf("%s: %v", name, err)
			} else if diff := cmp.Diff([][]float64{{0, 0.25, 1}, {1.5, -2, 300}}, table.Columns); diff != "" {
				t.Errorf("%s: %s", name, diff)
			}
		}
	}
}

var damaged = []struct{ text, want string }{
	{"x,y\n0,1\n1,abc\n", `row 3, column 2: "abc"`},
	{"x,y\n\n0,1\n1,\n", "row 4, column 2: the cell is empty"},
	{"0,2\n1\n", "row 2, column 2: the cell is empty or missing"},
	{"0,2\n1,2,3\n", "row 2, column 3"},
	{"0,2\n1,NaN\n", "not a finite number"},
	{"0,2\n1,1e999\n", "not a finite number"},
	{"0,2\n#N/A,2\n", "row 2, column 1"},
	{"0,2\n1,2\nTotal,3\n", "row 3, column 1"},
	{"0,2\nx,y\n1,2\n", "row 2, column 1"},
	{"0,2\n1,50%\n", "percent"},

	// A bad first row does not pass for a title or headings.
	{"0,l\n1,2\n", "row 1, column 2"},
	{"O,1\n1,2\n", "row 1, column 1"},
	{"0,\n1,2\n", "row 1, column 2"},
	{"0;2\n1,2\n2,3\n", "row 2"},
	{"NaN,NaN\n1,2\n", "row 1, column 1"},
	{"x,y\nabc,def\n1,2\n", "row 2, column 1"},
	{"x,y\nabc\n1,2\n", "row 2, column 1"},
	{"x,y\nabc,1\nabc,2\n1,2\n", "row 2, column 1"},
	{"x,y\n1 m,2 kg\n1,2\n", "row 2, column 1"},
	{"x,y,z\n1,,3\n1,2,3\n", "row 2, column 2: the cell is empty"},

	// Labels of rows and columns do not pass for data.
	{"0,1\n0.0,0.5\n0.5,2.0\n", "headings that pandas gives"},
	{"0;1;2\r\n0,5;1;2\r\n", "headings that pandas gives"},
	{",0,1\n0,0.0,0.5\n1,0.5,2.0\n", "index=False"},
	{"\"x\" \"y\"\n\"1\" 0.5 1\n\"2\" 0.7 2\n", "row.names"},
	{"\"x\",\"y\"\n\"3\",0.5,1\n\"8\",0.7,2\n", "row.names"},
	{"\"\",\"x\",\"y\"\n\"1\",0.5,1\n", "row.names"},
	{"\"\";\"x\";\"y\"\n\"1\";0,5;1\n", "row.names"},
	{"\"1\" 0.5 1\n\"2\" 0.7 2\n", "row.names"},
	{"x y\n1 0.5 1\n2 0.7 2\n", "row.names"},
	{"x\ty\n1\t0.5\t1\n", "row.names"},
	{"     x    y\n0  0.5  1.0\n1  0.7  2.0\n", "index=False"},
	{"Unnamed: 0,x,y\n0,0.5,1\n", "index=False"},
	{",x,y\n0,0.5,1\n1,0.7,2\n", "row numbers"},
	{"x,y\n0,5,1,5\n", "decimal point"},
	{"x;y\n1;1.234,5\n", "thousands"},
	{"0;1.234\n1;2.500\n", "thousands"},
	{"0,\"1,234\"\n1,2\n", "thousands"},
	{"0,5;1.234\n", "another decimal mark"},
	{"name,x\ns1,2\n", "row 2, column 1"},
	{"x,y,note\n0,1,ok\n1,2,ok\n", "delete the column"},
	{"\"x,y\n0,1\n", "unclosed quote"},
	{"1\n2\n", "two or more columns"},
	{"x,y\n0,\n1,\n", "row 2, column 2: the cell is empty"},
	{"```csv\nx,y\n0,2\n```\n", "Markdown"},
	{"x,y\n0,2\n1,(40.3)\n", "minus sign"},
	{"x,y\n0,2\n1,40.3-\n", "minus sign"},
	{"x,y\n", "no rows"},
	{"", "no rows"},
	{"PK\x03\x04\x00", "save it as CSV"},
}

func TestZeroAndOneAreDataUnderHeadings(t *testing.T) {
	for _, text := range []string{"x,y\n0,1\n1,3\n", "# x y\n0 1\n1 3\n", "0.0,1.0\n1,3\n"} {
		table, err := parse(text)
		if err != nil || !cmp.Equal(table.Columns, [][]float64{{0, 1}, {1, 3}}) {
			t.Errorf("%q: got %v and %v", text, table, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, test := range damaged {
		if _, err := parse(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.text, err, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range saved {
		f.Add(text)
	}
	for _, test := range damaged {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := parse(text)
		if err != nil {
			return
		}
		if len(table.Columns) < 2 || table.Headings != nil && len(table.Headings) != len(table.Columns) {
			t.Fatalf("got %d columns under the headings %q", len(table.Columns), table.Headings)
		}
		for _, column := range table.Columns {
			if len(column) == 0 || len(column) != len(table.Columns[0]) || math.IsNaN(column[0]) || math.IsInf(column[0], 0) {
				t.Fatalf("got the columns %v", table.Columns)
			}
		}
	})
}

func parse(text string) (*Table, error) {
	return Parse(io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))))
}

func BenchmarkParse(b *testing.B) {
	for _, rows := range []int{1000, 100_000, 1_000_000} {
		data := "x,y\n" + strings.Repeat("0.123456789012,-12.3456789012\n", rows)
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := parse(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
