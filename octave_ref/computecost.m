function j = computecost(x, Y, Theta)
  % Half the mean squared error of the line x * Theta.
  n = length(Y);
  j = (1 / (2 * n)) * sum((x * Theta - Y) .^ 2);
end
