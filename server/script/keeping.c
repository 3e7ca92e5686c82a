#include "server/script/keeping.h"

#include "common/base/text.h"
#include "server/script/sandbox/fault.h"
#include "server/script/sandbox/library.h"

#include <string.h>

/// A value starts with one of these. A table is then its keys and values in turn, and END; one that
/// has come before is AGAIN and its number.
typedef enum tag { END, FALSE, TRUE, SMALL, WHOLE, REAL, TEXT, TABLE, AGAIN } tag;

typedef struct writer {
    lua_State *lua;
    pp_buffer *out;
    size_t most_size;
    /// On the stack: the number of each table so far, and the keys that lead to the value at hand.
    int numbers, trail[PP_MAX_STATE_DEPTH];
    int depth;
    uint32_t table_count;
} writer;

static const char *push_trail(const writer *self)
{
    enum { MOST_SHOWN = 8 };
    lua_State *lua = self->lua;
    lua_pushliteral(lua, "state");
    for (int n = 0; n < self->depth && n < MOST_SHOWN; n++) {
        const int key = self->trail[n];
        if (lua_type(lua, key) == LUA_TSTRING) {
            lua_pushfstring(lua, ".%s", pp_safe(lua_tostring(lua, key)).text);
        } else {
            lua_pushfstring(lua, "[%s]", luaL_tolstring(lua, key, NULL));
            lua_remove(lua, -2);
        }
        lua_concat(lua, 2);
    }
    return lua_tostring(lua, -1);
}

/// A function has a line to show, which is where it is written.
static void refuse_value(const writer *self)
{
    lua_State *lua = self->lua;
    const char *type = luaL_typename(lua, -1), *place = "";
    lua_Debug function = {.linedefined = 0};
    if (lua_isfunction(lua, -1)) lua_getinfo(lua, ">S", &function);
    if (function.linedefined > 0)
        place = lua_pushfstring(lua, PP_CHUNK_LABEL ":%d: ", function.linedefined);
    luaL_error(lua,
               "%s%s is a %s, which cannot be saved; keep only booleans, numbers, strings and "
               "tables in state",
               place, push_trail(self), type);
}

static void put(const writer *self, tag kind, uint32_t number)
{
    pp_buffer_add_varint(self->out, kind);
    if (kind == SMALL || kind == TEXT || kind == AGAIN) pp_buffer_add_varint(self->out, number);
}

static void write_number(const writer *self)
{
    const bool is_whole = lua_isinteger(self->lua, -1);
    uint64_t bits = (uint64_t)lua_tointeger(self->lua, -1);
    if (is_whole && bits <= UINT32_MAX) {
        put(self, SMALL, (uint32_t)bits);
        return;
    }
    const double real = lua_tonumber(self->lua, -1);
    if (!is_whole) memcpy(&bits, &real, sizeof bits);
    uint8_t bytes[sizeof bits];
    pp_store_le(bytes, bits, sizeof bytes);
    put(self, is_whole ? WHOLE : REAL, 0);
    pp_buffer_add(self->out, bytes, sizeof bytes);
}

static void write_value(writer *self);

static void write_entries(writer *self, int table)
{
    lua_State *lua = self->lua;
    for (lua_Integer n = 1, count = pp_push_keys(lua, table); n <= count; n++) {
        const int type = lua_rawgeti(lua, table + 1, n);
        if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
            luaL_error(lua, "%s has a %s as a key, which cannot be saved; use an id, as in unit.id",
                       push_trail(self), lua_typename(lua, type));
        write_value(self);
        self->trail[self->depth++] = lua_gettop(lua);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        write_value(self);
        self->depth--;
        lua_settop(lua, table + 1);
    }
    lua_settop(lua, table);
}

static void write_table(writer *self)
{
    lua_State *lua = self->lua;
    const int table = lua_gettop(lua);
    luaL_checkstack(lua, 12, NULL);
    lua_pushvalue(lua, table);
    lua_rawget(lua, self->numbers);
    const uint32_t number = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    put(self, number ? AGAIN : TABLE, number);
    if (number) return;
    if (lua_getmetatable(lua, table))
        luaL_error(lua, "%s has a metatable, which cannot be saved; keep plain tables in state",
                   push_trail(self));
    if (self->depth == PP_MAX_STATE_DEPTH)
        luaL_error(lua, "%s goes on to nest over %d deep, which cannot be saved; use a list",
                   push_trail(self), PP_MAX_STATE_DEPTH);
    lua_pushvalue(lua, table);
    lua_pushinteger(lua, ++self->table_count);
    lua_rawset(lua, self->numbers);
    write_entries(self, table);
    put(self, END, 0);
}

/// The value is on top of the stack, and stays.
static void write_value(writer *self)
{
    lua_State *lua = self->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN: put(self, lua_toboolean(lua, -1) ? TRUE : FALSE, 0); break;
    case LUA_TNUMBER: write_number(self); break;
    case LUA_TSTRING:
        put(self, TEXT, (uint32_t)lua_rawlen(lua, -1));
        pp_buffer_add(self->out, lua_tostring(lua, -1), lua_rawlen(lua, -1));
        break;
    case LUA_TTABLE: write_table(self); break;
    default: refuse_value(self);
    }
    if (self->out->size > self->most_size)
        luaL_error(lua, "state is over the %d KiB that can be saved, at %s; keep less in it",
                   PP_MAX_STATE_BYTES / 1024, push_trail(self));
}

static void write_root(lua_State *lua, pp_buffer *out, size_t most_size)
{
    lua_newtable(lua);
    lua_insert(lua, -2);
    write_value(&(writer){lua, out, most_size, .numbers = lua_gettop(lua) - 1});
    lua_pop(lua, 2);
}

void pp_plain_write(lua_State *lua, pp_buffer *out)
{
    write_root(lua, out, SIZE_MAX);
}

void pp_state_write(lua_State *lua, pp_buffer *out)
{
    if (pp_push_global(lua, "state") != LUA_TTABLE)
        luaL_error(lua, "the global `state` must stay a table; to empty it, write state = {}");
    write_root(lua, out, out->size + PP_MAX_STATE_BYTES);
}

void pp_state_check(lua_State *lua)
{
    pp_buffer *scratch = &pp_script_of(lua)->scratch;
    scratch->size = 0;
    pp_state_write(lua, scratch);
}

typedef struct reader {
    lua_State *lua;
    pp_bytes *bytes;
    /// On the stack: the tables so far.
    int tables;
} reader;

static void require(const reader *self, bool holds)
{
    if (!holds) luaL_error(self->lua, "its saved state is damaged");
}

static uint32_t take_number(const reader *self)
{
    uint32_t number = 0;
    require(self, pp_bytes_take_varint(self->bytes, &number));
    return number;
}

static void read_wide(const reader *self, bool is_whole)
{
    uint64_t bits;
    double real;
    require(self, self->bytes->size >= sizeof bits);
    bits = pp_load_le(self->bytes->data, sizeof bits);
    *self->bytes = (pp_bytes){self->bytes->data + sizeof bits, self->bytes->size - sizeof bits};
    memcpy(&real, &bits, sizeof real);
    if (is_whole)
        lua_pushinteger(self->lua, (lua_Integer)bits);
    else
        lua_pushnumber(self->lua, real);
}

static void read_value(const reader *self, uint32_t kind, int depth);

static void read_table(const reader *self, int depth)
{
    lua_State *lua = self->lua;
    require(self, depth < PP_MAX_STATE_DEPTH);
    luaL_checkstack(lua, 6, NULL);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, self->tables, (lua_Integer)lua_rawlen(lua, self->tables) + 1);
    for (uint32_t kind; (kind = take_number(self)) != END;) {
        read_value(self, kind, depth + 1);
        read_value(self, take_number(self), depth + 1);
        lua_rawset(lua, -3);
    }
}

static void read_value(const reader *self, uint32_t kind, int depth)
{
    lua_State *lua = self->lua;
    pp_bytes text = {0};
    switch (kind) {
    case FALSE:
    case TRUE: lua_pushboolean(lua, kind == TRUE); break;
    case SMALL: lua_pushinteger(lua, take_number(self)); break;
    case WHOLE:
    case REAL: read_wide(self, kind == WHOLE); break;
    case TEXT:
        require(self, pp_bytes_take_part(self->bytes, &text));
        lua_pushlstring(lua, (const char *)text.data, text.size);
        break;
    case TABLE: read_table(self, depth); break;
    case AGAIN: require(self, lua_rawgeti(lua, self->tables, take_number(self)) != LUA_TNIL); break;
    default: require(self, false);
    }
}

void pp_plain_read(lua_State *lua, pp_bytes *bytes)
{
    lua_newtable(lua);
    const reader self = {lua, bytes, lua_gettop(lua)};
    require(&self, take_number(&self) == TABLE);
    read_table(&self, 0);
    lua_remove(lua, self.tables);
}
