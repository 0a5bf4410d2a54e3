-- A pandoc filter for answers.md. Its tables have a column for each of two datasets; this keeps the
-- one that agrees with the CSV files that `python main.py --analysis` wrote to the working directory.

local COURSE_COLUMN, BUNDLED_COLUMN = 2, 3

local function exit_with_error(message)
  io.stderr:write("error: " .. message .. "\n")
  os.exit(1)
end

local function read_lines(name)
  local file = io.open(name) or exit_with_error(name .. " is missing; run python main.py --analysis")
  local lines = {}
  for line in file:lines() do table.insert(lines, line) end
  file:close()
  return lines
end

-- Return the set of the run's numbers: its metrics and statistics, its word counts and the best k.
local function read_results()
  local results = {}
  for _, name in ipairs { "metrics.csv", "analysis.csv" } do
    for field in table.concat(read_lines(name), ","):gmatch("[^,]+") do results[field] = true end
  end
  local accuracies = read_lines("frequency_selection.csv")
  local best_k = 1
  for k, accuracy in ipairs(accuracies) do
    if tonumber(accuracy) > tonumber(accuracies[best_k]) then best_k = k end
  end
  local word_count = #read_lines("vocabulary.csv") - 1
  for _, count in ipairs { word_count, #accuracies, #read_lines("forward_selection.csv"), best_k } do
    results[tostring(count)] = true
  end
  return results
end

local function get_text(row, column)
  return pandoc.utils.stringify(row.cells[column].contents)
end

local function has_dataset_columns(tbl)
  return #tbl.colspecs == 3 and get_text(tbl.head.rows[1], BUNDLED_COLUMN) == "Bundled files"
end

-- Return whether results has every number in column, except those marked †, which no CSV file has.
local function matches_results(document, column, results)
  local is_match = true
  document:walk { Table = function(tbl)
    for _, row in ipairs(has_dataset_columns(tbl) and tbl.bodies[1].body or {}) do
      local number = get_text(row, column):gsub(",", "")
      if not (results[number] or get_text(row, 1):find("†")) then is_match = false end
    end
  end }
  return is_match
end

local function keep_column(tbl, column)
  for _, rows in ipairs { tbl.head.rows, tbl.bodies[1].body } do
    for _, row in ipairs(rows) do row.cells = { row.cells[1], row.cells[column] } end
  end
  tbl.head.rows[1].cells[2].contents = pandoc.Blocks("Value")
  tbl.colspecs = { { pandoc.AlignLeft, 0.8 }, { pandoc.AlignRight, 0.2 } }
  return tbl
end

function Pandoc(document)
  local results = read_results()
  for _, column in ipairs { COURSE_COLUMN, BUNDLED_COLUMN } do
    if matches_results(document, column, results) then
      return document:walk {
        Table = function(tbl) return has_dataset_columns(tbl) and keep_column(tbl, column) or nil end,
        Div = function(div) return div.classes:includes("two-datasets") and {} or nil end,
      }
    end
  end
  exit_with_error("the report would contradict the CSV files: it holds only for the course's or "
    .. "the bundled files, with the default options")
end
