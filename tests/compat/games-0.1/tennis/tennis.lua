-- Tennis on ice. Nobody can walk: a swing at the ball or at a wall pushes the player the other way.
-- The ball slides under the net, and scores in the other team's goal.

local NAMES = { [0] = "Blue", "Red" }
local GOALS = { [0] = "blue goal", "red goal" }
local NET = { 10, 5 }
local SERVE_SPEED, TOP_SPEED = 6, 12
-- In seconds: before a serve, and how long the ball may stay on one side.
local PAUSE, SHOT_CLOCK = 1.5, 8

local function the_ball()
  return game.units({ type = "ball" })[1]
end

-- Puts the ball under the net, and the players back at their ends.
local function line_up(receiver)
  state.receiver, state.serve_time, state.side = receiver, game.time() + PAUSE, nil
  game.move(the_ball(), NET)
  for team = 0, 1 do
    local units = game.units({ team = team })
    for n, unit in ipairs(units) do
      game.move(unit, { team == 0 and 1.6 or 18.4, NET[2] + 2.4 * (n - (#units + 1) / 2) })
    end
  end
end

local function serve(ball)
  local across = state.receiver == 0 and -1 or 1
  game.push(ball, { across * SERVE_SPEED, (math.random() - 0.5) * SERVE_SPEED })
  game.publish("status", nil)
  state.serve_time = nil
end

local function lose_point(team, how)
  game.add_score(1 - team)
  game.publish("status", how)
  line_up(team)
end

-- Every swing adds to the ball's speed, and ice takes none away.
local function limit_speed(ball)
  local x, y = ball.push[1], ball.push[2]
  local excess = 1 - TOP_SPEED / math.max(math.sqrt(x * x + y * y), 1)
  if excess > 0.01 then
    game.push(ball, { -x * excess, -y * excess })
  end
end

local function run_shot_clock(ball)
  local side = ball.at[1] < NET[1] and 0 or 1
  if side ~= state.side then
    state.side, state.side_time = side, game.time()
  elseif game.time() - state.side_time > SHOT_CLOCK then
    lose_point(side, NAMES[side] .. " took too long")
  end
end

function on.start(round)
  for team = 0, 1 do
    game.publish("goals", { { ["do"] = "strike", type = "ball", region = GOALS[1 - team] } }, team)
  end
  line_up(round % 2)
end

function on.tick()
  local ball = the_ball()
  if #game.units({ team = 0 }) == 0 or #game.units({ team = 1 }) == 0 then
    game.publish("status", "Waiting for an opponent")
    state.waiting = true
  elseif state.waiting then
    state.waiting = nil
    game.publish("status", "Get ready")
    line_up(state.receiver)
  elseif not state.serve_time then
    limit_speed(ball)
    run_shot_clock(ball)
  elseif game.time() >= state.serve_time then
    serve(ball)
  end
end

function on.enter(unit, region)
  if unit.type == "ball" and not state.serve_time and not state.waiting then
    local team = game.region(region).team
    lose_point(team, NAMES[1 - team] .. " scores!")
  end
end
