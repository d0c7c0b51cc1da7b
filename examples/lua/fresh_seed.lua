-- Prints the `json` export of the first seed, from SEED on, that passes a level's checks.
--
--     LD_LIBRARY_PATH=target/bindings luajit examples/lua/fresh_seed.lua levels/boss-key.ron 7

local ffi = require("ffi")

ffi.cdef([[
typedef struct HedgerowLevel HedgerowLevel;
HedgerowLevel *hedgerow_level_new(const char *text, char **error);
char *hedgerow_grow(const HedgerowLevel *level, uint32_t seed, char **error);
int64_t hedgerow_first_passing(const HedgerowLevel *level, uint32_t start, uint64_t stop, char **error);
char *hedgerow_grow_at(const HedgerowLevel *level, uint32_t seed, uint32_t depth, char **error);
int64_t hedgerow_first_passing_run(const HedgerowLevel *level, uint32_t start, uint64_t stop, char **error);
int64_t hedgerow_floors(const HedgerowLevel *level, char **error);
void hedgerow_level_free(HedgerowLevel *level);
void hedgerow_string_free(char *string);
]])
local hedgerow = ffi.load("hedgerow")

---@param pointer ffi.cdata*
---@return string
local function take(pointer)
    local text = ffi.string(pointer)
    hedgerow.hedgerow_string_free(pointer)
    return text
end

--- Gives the result of a call, or raises its error.
---@param call fun(failure: ffi.cdata*): any
---@return any
local function checked(call)
    local failure = ffi.new("char *[1]")
    local result = call(failure)
    if failure[0] ~= nil then
        error(take(failure[0]), 0)
    end
    return result
end

local file = assert(io.open(arg[1], "rb"))
local text = file:read("*a")
file:close()
local start = assert(tonumber(arg[2]))

local level = checked(function(failure) return hedgerow.hedgerow_level_new(text, failure) end)
local seed = checked(function(failure) return hedgerow.hedgerow_first_passing(level, start, start + 1000, failure) end)
assert(seed >= 0, "none of 1000 seeds passes")
io.write(take(checked(function(failure) return hedgerow.hedgerow_grow(level, seed, failure) end)))
hedgerow.hedgerow_level_free(level)
